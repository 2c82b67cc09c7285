"""Seeds for the compiled generators, derived so that no one of them tells anything about another."""

import hashlib
import operator
import secrets


def checked_seed(seed: int | None) -> int:
    """The caller's seed, or fresh entropy for None."""
    if seed is None:
        return secrets.randbits(128)
    try:
        return operator.index(seed)
    except TypeError:
        raise ValueError(f"seed: {seed!r} is not a whole number") from None


def derive_seed(seed: int, purpose: str, context: bytes = b"") -> int:
    """64 bits that depend on all three."""
    digest = hashlib.blake2b(f"{seed}/{purpose}/".encode() + context, digest_size=8).digest()
    return int.from_bytes(digest, "little")
