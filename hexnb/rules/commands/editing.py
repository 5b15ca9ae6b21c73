"""Every edit that the GM makes on the map. Each is one entry in the prep history."""

from hexnb.rules.commands import (
    barriers,
    features,
    lore,
    own_columns,
    paths,
    regions,
    terrain,
    terrain_classes,
    updating,
)
from hexnb.rules.commands.arguments import Command

COMMANDS: tuple[Command, ...] = (
    terrain.paint,
    terrain_classes.class_terrain,
    terrain.grow_map,
    paths.draw_path,
    paths.erase_path,
    barriers.add_barrier,
    barriers.update_barrier,
    barriers.remove_barrier,
    own_columns.update_hex,
    features.add_feature,
    features.update_feature,
    features.remove_feature,
    features.stock_hex,
    regions.place_region,
    regions.paint_region,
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
