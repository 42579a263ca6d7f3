"""Who may use the explorer, and for what."""

import ipaddress
from dataclasses import dataclass, field


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Access:
    address: str
    password: str = field(default="", repr=False)

    @property
    def writable(self) -> bool:
        """Whether visitors may change the library, and make the server read files or addresses."""
        return is_loopback(self.address) or bool(self.password)

    def answers_to(self, host: str) -> bool:
        """Another site's name can be pointed at 127.0.0.1, so an unlocked door checks the name."""
        return is_loopback(host) or not is_loopback(self.address) or bool(self.password)
