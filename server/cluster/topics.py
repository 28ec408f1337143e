"""One node's subscribers. A message is decoded once, and a handler's error stops no other."""

import json

from mazehall.server.cluster.bus import Handler, log


class Topics:
    """The handlers of each topic."""

    def __init__(self) -> None:
        # By a token for each subscription, since one handler may subscribe twice.
        self.handlers: dict[str, dict[object, Handler]] = {}

    def add(self, topic: str, handler: Handler) -> object:
        token = object()
        self.handlers.setdefault(topic, {})[token] = handler
        return token

    def remove(self, topic: str, token: object) -> bool:
        """Whether that was the topic's last subscriber. Removing twice is harmless."""
        handlers = self.handlers.get(topic, {})
        if handlers.pop(token, None) is None or handlers:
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
        for token, handler in list(handlers.items()):
            if token in handlers:  # an earlier handler may have unsubscribed it
                try:
                    handler(message)
                except Exception:
                    log.exception("A handler of %r failed", topic)
