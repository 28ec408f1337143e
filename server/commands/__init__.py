"""What a player or an admin can ask for, on the SSH command line or after `/`."""
