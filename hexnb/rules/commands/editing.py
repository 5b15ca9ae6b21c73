"""Every edit that the GM makes on the map. Each is one entry in the prep history."""

from hexnb.rules.commands import features, lore, paths, regions, terrain, updating
from hexnb.rules.commands.arguments import Command

COMMANDS: tuple[Command, ...] = (
    terrain.paint,
    terrain.class_terrain,
    terrain.grow_map,
    paths.draw_path,
    paths.erase_path,
    features.add_feature,
    features.update_feature,
    features.remove_feature,
    features.stock_hex,
    regions.place_region,
    regions.update_region,
    regions.remove_region,
    lore.add_rumor,
    lore.update_rumor,
    lore.remove_rumor,
    lore.add_faction,
    lore.update_faction,
    lore.remove_faction,
    updating.update_world,
)
