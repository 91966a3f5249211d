"""What each release promised: its public names keep working, and its data keeps opening."""

from pathlib import Path

FOLDER = Path(__file__).parent / "releases"
RELEASES = sorted(FOLDER.glob("*"))
