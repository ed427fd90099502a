"""What the scripts of several tests and benchmarks share. lit and `./dev python` can import it."""
from support.commands import attempt, read_facts, run

__all__ = ["attempt", "read_facts", "run"]
