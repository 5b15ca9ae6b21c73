// A small spreadsheet: its keys, pasting, and messages to and from the kernel.

// Spreadsheets copy cells as tab-separated lines, and quote any that hold a line break.
function cellsOf(text) {
  const lines = [[]];
  const cell = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/gy;
  for (const [, quoted, plain, end] of text.replace(/\r/g, "").replace(/\n$/, "").matchAll(cell)) {
    lines.at(-1).push(plain ?? quoted.replaceAll('""', '"'));
    if (!end) break;
    if (end === "\n") lines.push([]);
  }
  return lines;
}

class SheetGrid extends GridTable {
  constructor(model, el) {
    super(el);
    this.model = model;
    this.body.addEventListener("focusin", ({ target }) => {
      target.select?.();
      this.explain(target.closest("tr").sectionRowIndex);
    });
    this.body.addEventListener("focusout", ({ target }) => this.commit(target));
    this.body.addEventListener("input", ({ target }) => (this.typing = target));
    this.body.addEventListener("keydown", (event) => this.press(event));
    this.body.addEventListener("paste", (event) => this.paste(event));
    this.body.addEventListener("mousedown", (event) => {
      // As in a spreadsheet, the first click takes the whole cell and the second a place in it.
      const field = event.target.closest("td")?.querySelector("textarea");
      if (field && field !== document.activeElement) {
        event.preventDefault();
        field.focus();
      }
    });
    this.receive();
  }

  receive() {
    const sheet = this.model.get("sheet");
    if (!sheet.columns) return;
    const another = sheet.key !== this.sheet?.key;
    // An answer to an earlier edit would wipe out those typed since.
    if (!another && this.awaited && sheet.answers !== this.awaited) return;
    const shape = JSON.stringify([sheet.key, sheet.columns]);
    const focused = !another && this.body.contains(document.activeElement) && document.activeElement;
    const [r, c] = focused?.tagName === "TEXTAREA" ? this.placeOf(focused) : [];
    const column = this.sheet?.columns[c]?.name;
    const first = sheet.columns[0].name;
    const name = this.rows?.[r]?.[first]?.trim().toLowerCase();
    Object.assign(this, { sheet, rows: structuredClone(sheet.rows), awaited: null });
    if (another) {
      [this.find.value, this.current] = ["", undefined];
      this.body.closest(".hx-grid-scroll").scrollTo(0, 0);
    }
    if (shape !== this.shape) this.rebuild(shape, r === undefined ? null : [r, column]);
    // A new row of a sheet without chances goes to its proper place, and the cursor with it.
    const moved = this.rows.findIndex((row) => name && row[first]?.toLowerCase() === name);
    const stayed = this.rows[r]?.[first]?.trim().toLowerCase() === name;
    if (sheet.chances || stayed || moved < 0) this.draw();
    else this.follow(moved, c);
    // The answer may have made the cursor's row taller.
    if (focused) document.activeElement.closest("td")?.scrollIntoView({ block: "nearest" });
  }

  follow(r, c) {
    const typed = this.typing?.value;
    this.typing = null;
    this.draw();
    this.resume(r, c, typed);
  }

  send() {
    this.awaited = `${Math.random()}`;
    this.model.send({ key: this.sheet.key, rows: this.rows, edit: this.awaited });
  }

  // Returns whether the cell had changed.
  keep(field) {
    if (!field || field !== this.typing) return false;
    this.typing = null;
    const [r, c] = this.placeOf(field);
    const { name } = this.sheet.columns[c];
    if (!this.rows[r] || field.value === (this.rows[r][name] ?? "")) return false;
    this.rows[r][name] = field.value;
    return true;
  }

  commit(field) {
    if (this.keep(field)) this.send();
  }

  add(r) {
    this.keep(this.typing);
    if (this.sheet.appends) r = this.rows.length;
    const row = r === this.rows.length && !this.awaited ? { ...this.sheet.fresh } : {};
    this.rows.splice(r, 0, row);
    this.find.value = "";
    this.draw();
    const blank = this.sheet.columns.findIndex(({ name }) => !row[name] && name !== "id");
    this.field(r, Math.max(blank, 0)).focus();
    this.send();
  }

  remove(r, c = 0) {
    this.keep(this.typing);
    this.rows.splice(r, 1);
    this.field(Math.min(r, this.rows.length - 1), c)?.focus();
    this.draw();
    this.send();
  }

  move(field, down, across) {
    let [r, c] = this.placeOf(field);
    do r += down;
    while (down && this.body.rows[r]?.hidden);
    const inside = c + across >= 0 && c + across < this.sheet.columns.length;
    this.commit(field);
    const next = (inside && this.field(r, c + across)) || field;
    next.focus();
    next.select();
  }

  press(event) {
    const field = event.target;
    if (field.tagName !== "TEXTAREA" || event.isComposing) return;
    const [r, c] = this.placeOf(field);
    const { selectionStart: from, selectionEnd: to, value } = field;
    const whole = from === 0 && to === value.length;
    const resting = field !== this.typing;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const held = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}`;
    const act = {
      Enter: () => this.move(field, 1, 0),
      "Shift+Enter": () => this.move(field, -1, 0),
      ArrowDown: () => this.move(field, 1, 0),
      ArrowUp: () => this.move(field, -1, 0),
      ArrowLeft: (whole || to === 0) && (() => this.move(field, 0, -1)),
      ArrowRight: (whole || from === value.length) && (() => this.move(field, 0, 1)),
      F2: () => field.setSelectionRange(value.length, value.length),
      Escape: () => {
        this.typing = null;
        this.draw();
      },
      "Ctrl+Enter": () => this.add(r + 1),
      "Ctrl+Delete": whole && (() => this.remove(r, c)),
      "Ctrl+Backspace": whole && (() => this.remove(r, c)),
      "Ctrl+z": resting && (() => this.model.send({ redo: false })),
      "Ctrl+y": resting && (() => this.model.send({ redo: true })),
      "Ctrl+Shift+z": resting && (() => this.model.send({ redo: true })),
    }[held + key];
    if (!act || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  paste(event) {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    this.typing = null;
    const [top, left] = this.placeOf(event.target);
    const shown = [...this.rows.keys()].filter((r) => r >= top && !this.body.rows[r].hidden);
    cellsOf(text).forEach((cells, down) => {
      const row = this.rows[shown[down] ?? this.rows.push({}) - 1];
      cells.forEach((cell, across) => {
        const column = this.sheet.columns[left + across];
        if (column && !column.fixed) row[column.name] = cell;
      });
    });
    this.draw();
    this.send();
  }
}

function render({ model, el }) {
  const view = new SheetGrid(model, el);
  const receive = () => view.receive();
  model.on("change:sheet", receive);
  return () => model.off("change:sheet", receive);
}

export default widget({ render });
