"""One node's subscribers. A message is decoded once, and no handler can harm another."""

import json

from mazehall.server.cluster.bus import Handler, log


class Topics:
    def __init__(self) -> None:
        # By ticket, since one handler may subscribe twice.
        self.handlers: dict[str, dict[object, Handler]] = {}

    def add(self, topic: str, handler: Handler) -> object:
        ticket = object()
        self.handlers.setdefault(topic, {})[ticket] = handler
        return ticket

    def remove(self, topic: str, ticket: object) -> bool:
        """Whether that was the topic's last subscriber. A ticket may be handed in again."""
        handlers = self.handlers.get(topic, {})
        if handlers.pop(ticket, None) is None or handlers:
            return False
        del self.handlers[topic]
        return True

    def deliver(self, topic: str, text: str) -> None:
        if not (handlers := self.handlers.get(topic)):
            return
        try:
            message = json.loads(text)
        except ValueError:
            log.warning("Ignored a message to %r that is not JSON", topic)
            return
        for ticket, handler in list(handlers.items()):
            if ticket in handlers:  # an earlier handler may have unsubscribed it
                try:
                    handler(message)
                except Exception:
                    log.exception("A handler of %r failed", topic)
