// On the offline page, what would be sent waits in the outbox until it is saved as a file.
hexnb.on("start", () => {
  const panel = $("#between-games");
  if (panel) hexnb.on("outbox", hexnb.betweenGames(panel, hexnb));
});
