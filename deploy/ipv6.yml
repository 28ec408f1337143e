# Lets IPv6 players in, each with their own address. It needs Docker Engine 27 or later, and makes
# the machine forward IPv6: read "Players' addresses" in docs/docker.md first.

services:
  mazehall:
    ports:
      - "[::]:${SSH_PORT:-2222}:2222"
      - "[::]:${TELNET_PORT:-2323}:2323"
    environment:
      MAZEHALL_HOST: "::"

  # The nodes stay on IPv4, and learn each address by the PROXY protocol.
  balancer:
    ports:
      - "[::]:${CLUSTER_SSH_PORT:-2224}:2222"
      - "[::]:${CLUSTER_TELNET_PORT:-2324}:2323"
    environment:
      LISTEN_IPV6: "1"

networks:
  default:
    # Under the usual name, Compose could keep the IPv4 network that it made before.
    name: mazehall-ipv6
    enable_ipv6: true
