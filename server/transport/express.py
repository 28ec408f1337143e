"""A short way through the SSH library for a key and its frame, at a third of the usual cost.

It takes only whole packets of channel data, between key exchanges, on an open channel with room
for them. Anything else goes to the library untouched, to be served or refused there. The library
keeps all the state, so the two can take turns packet by packet.
"""

from struct import Struct

from asyncssh import SSHServerChannel
from asyncssh.connection import SSHServerConnection
from asyncssh.constants import MSG_CHANNEL_DATA
from asyncssh.encryption import GCMEncryption
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

# One packet in so many goes to the library, which then sees to rekeying and to the count's wrap.
EVERY = 64
LONGEST = 256  # bytes of an incoming packet

_HEAD = Struct(">BBII")  # the padding's length, the packet's type, the channel, the data's length
_LENGTH, _TAG = 4, 16  # bytes before and after what GCM encrypts


class Express(SSHServerConnection):
    def data_received(self, data: bytes, datatype: int | None = None) -> None:
        if not self._receive_data(data):
            super().data_received(data)

    def send_data(self, channel: SSHServerChannel[bytes], data: bytes) -> bool:
        """Send data in one packet, or say that it can't go this way."""
        length, sequence, encryption = len(data), self._send_seq, self._send_encryption
        if not (
            (sequence + 1) % EVERY
            and self._kex_complete
            and encryption
            and channel._send_state == "open"
            and not channel._send_buf_len
            and channel._send_window >= length > 0
            and channel._send_pktsize >= length
        ):
            return False
        # At least 4 bytes of padding fill the last block. Both heads count the padding's length.
        unpadded = self._send_enchdrlen + _HEAD.size - 1 + length
        padding = 4 + -(unpadded + 4) % self._send_blocksize
        head = _HEAD.pack(padding, MSG_CHANNEL_DATA, channel._send_chan, length)
        # Padding need be random only for block-chaining ciphers, and we offer none.
        packet = b"".join((head, data, bytes(padding)))
        sealed, mac = encryption.encrypt_packet(sequence, len(packet).to_bytes(_LENGTH), packet)
        self._send_seq = sequence + 1
        self._rekey_bytes_sent += len(packet)
        self._rekey_packets_sent += 1
        channel._send_window -= length
        self._send(sealed + mac)
        return True

    def _receive_data(self, data: bytes) -> bool:
        size, encryption = len(data) - _LENGTH - _TAG, self._recv_encryption
        if not (
            (self._recv_seq + 1) % EVERY
            and type(encryption) is GCMEncryption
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
        cipher = encryption._cipher
        try:
            packet = AESGCM(cipher._key).decrypt(cipher._iv, data[_LENGTH:], data[:_LENGTH])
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
