"""Takes docs/pictures/phone.png in Chromium. It needs what `make test-web` does."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.chromium import PHONE, Tab, chromium
from tests.programs import Server

PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "phone.png"
SCENES = {"": "You are", "#play=open-house": "Find the", "#lobby=friday": "Invite"}
GAP = 12


def main() -> None:
    width, height = PHONE["viewport"].values()
    sheet = Image.new("RGB", (len(SCENES) * (width + GAP) - GAP, height), "white")
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), "--public-url", "https://maze.example.org") as server,
        chromium() as browser,
    ):
        page = f"http://127.0.0.1:{server.ports['web']}/"
        for number, (link, words) in enumerate(SCENES.items()):
            phone = Tab(browser.new_context(**PHONE), page + link).see(words)
            shot = phone.photograph().resize((width, height), Image.Resampling.BOX)
            sheet.paste(shot, (number * (width + GAP), 0))
    sheet.quantize(255).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
