// The panel in which a player writes to the GM between games. The offline page and the notebook
// viewer each give it their `storage` and `outbox`. It returns a function that redraws it.
(globalThis.hexnb ??= {}).betweenGames = (panel, { storage, outbox }) => {
  const part = (name) => panel.querySelector(`[data-file="${name}"]`);
  const { heading, mostBytes, published, reports } = JSON.parse(part("settings").value);
  const say = (words) => void (part("said").textContent = words);
  const counted = (list) => `${list.length} ${list.length === 1 ? "hex" : "hexes"}`;
  const WORDS = {
    note: ({ hex, text }) => `Note on ${hex}: ${text}`,
    mark: ({ symbol, point }) => `Mark on ${point[0]}: ${symbol}`,
    line: ({ style, points }) => `Line from ${points[0][0]}: ${style}`,
    paint: ({ terrain, hexes }) => `Paint on ${counted(hexes)}: ${terrain ?? "blank"}`,
    report: ({ expedition, text }) => `Report of expedition ${expedition}: ${text}`,
    erase: ({ target }) => `Erased: ${published[target] ?? "something that is no longer shown"}`,
    undo: () => "A change undone",
  };

  // A file holds all that was waiting. So if the GM has published any of it, they have all before.
  const waiting = outbox.pending();
  const lastOut = waiting.findLastIndex(({ id }) => Object.hasOwn(published, id));
  for (const { id } of waiting.slice(0, lastOut + 1)) outbox.remove(id);

  function row(submission, gone) {
    const [item, words, remove] = ["li", "span", "button"].map((tag) => document.createElement(tag));
    words.textContent = WORDS[submission.kind](submission).replace(/^(.{200}).+/su, "$1…");
    Object.assign(remove, { type: "button", textContent: "Remove" });
    remove.onclick = () => [submission.id, ...gone].forEach((id) => outbox.remove(id));
    item.append(words, remove);
    return item;
  }

  // Leaves out what a later change took back, along with that change.
  function standing() {
    const pending = outbox.pending();
    const ids = new Set(pending.map(({ id }) => id));
    const undone = new Set(pending.filter(({ kind }) => kind === "undo").map(({ target }) => target));
    const rest = pending.filter(({ id }) => !undone.has(id));
    const gone = new Set(rest.flatMap(({ target, replaces }) => target ?? replaces ?? []));
    const newest = (each) => each.kind !== "report" || each === rest.findLast((other) => other.expedition === each.expedition);
    return rest.filter((each) => !gone.has(each.id) && !ids.has(each.target) && newest(each));
  }

  function earlierWordings({ kind, expedition, replaces }) {
    const pending = outbox.pending();
    if (kind === "report") return pending.filter((each) => each.expedition === expedition).map(({ id }) => id);
    const earlier = pending.find(({ id }) => id === replaces);
    return earlier ? [earlier.id, ...earlierWordings(earlier)] : [];
  }

  // A report replaces its author's last, so its box starts from that.
  function fillReports() {
    const name = part("name").value.trim().toLowerCase();
    for (const { elements } of panel.querySelectorAll("form[data-submit=report]")) {
      const [box, number] = [elements.text, Number(elements.expedition.value)];
      const waiting = outbox.pending().findLast(({ expedition }) => expedition === number);
      const out = reports.find(([expedition, author]) => expedition === number && author.toLowerCase() === name);
      const untouched = box.value === box.defaultValue;
      box.defaultValue = waiting?.text ?? out?.[2] ?? "";
      if (untouched) box.value = box.defaultValue;
    }
  }

  function show() {
    fillReports();
    const listed = standing();
    part("list").replaceChildren(...listed.map((each) => row(each, earlierWordings(each))));
    part("count").textContent = listed.length || "";
    part("clear").hidden = !outbox.pending().some(({ id }) => storage.get("saved")?.includes(id));
  }

  function save() {
    // What is typed but not yet added belongs in the file too.
    for (const box of panel.querySelectorAll("form textarea")) {
      if (box.value.trim() && box.value !== box.defaultValue) box.form.requestSubmit();
    }
    const [player, submissions] = [part("name").value.trim(), outbox.pending()];
    if (!player) return part("name").focus(), say("Give your name first.");
    if (!submissions.length) return say("Write something first.");
    const file = new Blob([JSON.stringify({ ...heading, player, submissions })], { type: "application/json" });
    if (file.size > mostBytes) return say("That is too much for one file. Remove some of it, and send that later.");
    const name = `${player} - ${heading.name}`.replace(/[^\p{L}\p{N} '-]/gu, "").slice(0, 80);
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${name}.json` });
    link.click();
    setTimeout(URL.revokeObjectURL, 60_000, link.href);
    storage.set("saved", submissions.map(({ id }) => id));
    say(`Saved as “${link.download}”. Send it to the GM.`);
    show();
  }

  part("name").value = storage.get("name") ?? "";
  part("name").oninput = ({ target }) => (storage.set("name", target.value), show());
  part("save").onclick = save;
  part("clear").onclick = () => {
    for (const id of storage.get("saved")) outbox.remove(id);
    say("Cleared. It is still in the file that you saved.");
  };
  show();
  return show;
};
