"""The PROXY protocol header, versions 1 and 2, by which a load balancer names the real client."""

import struct

from proxyprotocol import (
    ProxyProtocolChecksumError,
    ProxyProtocolIncompleteError,
    ProxyProtocolSyntaxError,
)
from proxyprotocol.detect import ProxyProtocolDetect

MAX_LINE = 107
MAX_HEADER = 1024


def header(data: bytes) -> tuple[str | None, int] | None:
    """The client's address, if the header names one, and the header's length.

    None means that more bytes are needed. Anything but a header is a ValueError.
    """
    length = 8
    while length <= len(data):
        try:
            peer = ProxyProtocolDetect().unpack(data[:length]).peername
            return (peer[0] if isinstance(peer, tuple) else None), length
        except ProxyProtocolIncompleteError as incomplete:
            wanted = incomplete.want_read
            length += 1 if wanted.want_line else wanted.want_bytes or 1
            if length > (MAX_LINE if wanted.want_line else MAX_HEADER):
                raise ValueError("the PROXY header is too long") from None
        except (
            ProxyProtocolSyntaxError,
            ProxyProtocolChecksumError,
            LookupError,
            struct.error,
        ) as error:
            raise ValueError("this is no PROXY header") from error
    return None
