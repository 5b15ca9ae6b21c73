// On the offline page, what would be sent waits in the outbox until it is saved as a file.
hexnb.on("start", () => {
  const panel = $("#between-games");
  if (!panel) return;
  // Before the file is made, so that it has a note that is still open on the map.
  $("[data-file=save]").addEventListener("click", () => hexnb.emit("saving"));
  hexnb.on("outbox", hexnb.betweenGames(panel, hexnb));
});
