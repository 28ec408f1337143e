"""A short way through the SSH library for a key and its frame.

It takes only whole packets of channel data under AES-GCM, between key exchanges, on an open channel
with room for them. Anything else goes to the library untouched, to be served or refused there. The
library keeps all the state, so the two can take turns packet by packet.
"""

from struct import Struct

from asyncssh import SSHServerChannel
from asyncssh.connection import SSHServerConnection
from asyncssh.constants import MSG_CHANNEL_DATA
from asyncssh.encryption import Encryption, GCMEncryption
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

# One packet in so many goes to the library, which then sees to rekeying and to the count's wrap.
EVERY = 64
LONGEST = 256  # bytes of an incoming packet

_HEAD = Struct(">BBII")  # the padding's length, the packet's type, the channel, the data's length
_LENGTH, _TAG = 4, 16  # bytes before and after what GCM encrypts
_BLOCK, _LEAST_PADDING = 16, 4


class _Gcm:
    """One direction's cipher, if it is GCM. The library would set its key up for every packet."""

    def __init__(self, encryption: Encryption | None) -> None:
        self.encryption = encryption
        self.cipher = encryption._cipher if isinstance(encryption, GCMEncryption) else None
        if self.cipher:
            self.aes = AESGCM(self.cipher._key)


class Express(SSHServerConnection):
    _sealer = _opener = _Gcm(None)

    def data_received(self, data: bytes, datatype: int | None = None) -> None:
        if not self._receive_data(data):
            super().data_received(data)

    def send_data(self, channel: SSHServerChannel[bytes], data: bytes) -> bool:
        """Send data in one packet, or say that it can't go this way."""
        if self._sealer.encryption is not self._send_encryption:
            self._sealer = _Gcm(self._send_encryption)
        length, cipher = len(data), self._sealer.cipher
        if not (
            cipher
            and (self._send_seq + 1) % EVERY
            and self._kex_complete
            and channel._send_state == "open"
            and not channel._send_buf_len
            and channel._send_window >= length > 0
            and channel._send_pktsize >= length
        ):
            return False
        # Padding need be random only for block-chaining ciphers.
        padding = _LEAST_PADDING + -(_HEAD.size + length + _LEAST_PADDING) % _BLOCK
        head = _HEAD.pack(padding, MSG_CHANNEL_DATA, channel._send_chan, length)
        packet = b"".join((head, data, bytes(padding)))
        size, nonce = len(packet).to_bytes(_LENGTH), cipher._iv
        cipher._update_iv()
        self._send_seq += 1
        self._rekey_bytes_sent += len(packet)
        self._rekey_packets_sent += 1
        channel._send_window -= length
        self._send(size + self._sealer.aes.encrypt(nonce, packet, size))
        return True

    def _receive_data(self, data: bytes) -> bool:
        if self._opener.encryption is not self._recv_encryption:
            self._opener = _Gcm(self._recv_encryption)
        size, cipher = len(data) - _LENGTH - _TAG, self._opener.cipher
        if not (
            cipher
            and (self._recv_seq + 1) % EVERY
            and _HEAD.size < size <= LONGEST
            and int.from_bytes(data[:_LENGTH]) == size
            and self._transport
            and self._kex_complete
            and not self._kexinit_received
            and not self._inpbuf
            and self._recv_handler == self._recv_pkthdr
        ):
            return False
        # The nonce moves on only once we know that the packet is ours.
        try:
            packet = self._opener.aes.decrypt(cipher._iv, data[_LENGTH:], data[:_LENGTH])
        except InvalidTag:
            return False
        padding, kind, number, length = _HEAD.unpack_from(packet)
        channel = self._channels.get(number)
        if not (
            kind == MSG_CHANNEL_DATA
            and padding
            and _HEAD.size + length + padding == size
            and channel
            and channel._recv_state == "open"
            and channel._recv_window >= length
        ):
            return False
        cipher._update_iv()
        self._recv_seq += 1
        self._rekey_bytes_recv += size
        self._rekey_packets_recv += 1
        channel._accept_data(packet[_HEAD.size : -padding])
        return True
