"""Draws the manual's heat map. Run it from the project's root."""

from io import BytesIO
from pathlib import Path

from PIL import Image

import hexnb

game = hexnb.Campaign.create(None, hexnb.sample_world(), seed=1)
game.change_supplies(rations=20 - game.supplies["rations"])
hungry = game.atlas(back=True).p_hungry
heat_map = game.heat_map(hungry, title="Hungry on a round trip with 20 rations")
picture = Image.open(BytesIO(heat_map.png())).convert("RGB")
picture.thumbnail((560, 620), Image.Resampling.LANCZOS)
picture.quantize(method=Image.Quantize.FASTOCTREE).save(Path(__file__).with_name("atlas.png"))
