"""The public interface. Each module is imported when it is first used, so a command pays only for what it needs."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
