// Draws a sheet as a table. Text only ever goes into `value` and `textContent`, so it stays text.

const append = (tag, parent, properties) => parent.appendChild(make(tag, properties));

function percent(chance) {
  if (chance == null) return "";
  if (chance === 0) return "0%";
  return chance < 0.0005 ? "<0.1%" : `${(chance * 100).toFixed(1)}%`;
}

// A subclass sets `sheet` and `rows`, and gives the buttons their `add` and `remove`.
class GridTable {
  constructor(el) {
    el.classList.add("hx-grid");
    el.dataset.lmSuppressShortcuts = "true";
    const table = append("table", append("div", el, { className: "hx-grid-scroll" }));
    this.head = append("tr", append("thead", table));
    this.body = append("tbody", table);
    this.caption = append("div", el, { className: "hx-grid-caption", ariaLive: "polite" });
    const foot = append("div", el, { className: "hx-grid-foot" });
    append("button", foot, { textContent: "+ Add row", onclick: () => this.add(this.rows.length) });
    this.find = append("input", foot, { type: "search", placeholder: "Find", ariaLabel: "Find rows" });
    this.find.oninput = () => this.filter();
    append("span", foot, {
      textContent: "Enter saves · F2 edits · Ctrl+Enter adds · Ctrl+Del removes",
    });
  }

  resume(r, c, typed) {
    const field = this.field(r, c);
    field.focus();
    if (typed === undefined) return;
    this.typing = field;
    field.value = typed;
  }

  // An edit may widen or add a column. The cursor, and what is being typed, stay in their cell.
  rebuild(shape, cursor) {
    const typed = this.typing?.value;
    Object.assign(this, { shape, typing: null });
    this.body.replaceChildren();
    this.head.replaceChildren();
    const least = this.sheet.columns.reduce((sum, { width }) => sum + width, 0);
    this.body.parentNode.style.minWidth = `${least + (this.sheet.chances ? 106 : 48)}px`;
    append("th", this.head).style.width = "26px";
    for (const { name, width, grows, hint } of this.sheet.columns) {
      const heading = append("th", this.head, { textContent: name.replaceAll("_", " "), title: hint });
      if (!grows) heading.style.width = `${width}px`;
    }
    if (this.sheet.chances) {
      append("th", this.head, { textContent: "chance", className: "hx-chance-heading" }).style.width = "58px";
    }
    append("th", this.head).style.width = "22px";
    this.draw();
    const c = this.sheet.columns.findIndex(({ name }) => name === cursor?.[1]);
    if (c >= 0 && this.rows[cursor[0]]) this.resume(cursor[0], c, typed);
  }

  addLine() {
    const line = append("tr", this.body);
    append("th", line, { textContent: line.sectionRowIndex + 1 });
    for (const { name, fixed, width, wraps } of this.sheet.columns) {
      const ariaLabel = `${name}, row ${line.sectionRowIndex + 1}`;
      const wrap = (wraps ?? width >= 100) ? "soft" : "off";
      const field = { rows: 1, readOnly: fixed, tabIndex: fixed ? -1 : 0, spellcheck: false };
      append("textarea", append("td", line), { ...field, ariaLabel, wrap });
    }
    if (this.sheet.chances) append("td", line, { className: "hx-chance" });
    append("button", append("td", line), {
      textContent: "×",
      title: "Remove this row",
      tabIndex: -1,
      onclick: (event) => event.detail < 2 && this.remove(line.sectionRowIndex),
    });
  }

  draw() {
    const { columns, chances, faults, changed } = this.sheet;
    while (this.body.rows.length > this.rows.length) this.body.lastChild.remove();
    while (this.body.rows.length < this.rows.length) this.addLine();
    const likeliest = Math.max(0.5, ...(chances ?? []));
    this.rows.forEach((row, r) => {
      const line = this.body.rows[r];
      const own = faults.filter((fault) => fault.row === r);
      line.classList.toggle("hx-faulty", own.length > 0);
      columns.forEach(({ name, hint }, c) => {
        const field = this.field(r, c);
        const fault = own.find(({ column }) => column === name);
        field.ariaInvalid = fault ? "true" : null;
        field.parentNode.title = fault?.message ?? (this.sheet.captions[r] || hint);
        field.parentNode.classList.toggle("hx-changed", !!changed[r]?.includes(name));
        if (field === this.typing || field.value === (row[name] ?? "")) return;
        field.value = row[name] ?? "";
        if (field === document.activeElement) field.select();
      });
      if (chances) {
        const cell = line.cells[columns.length + 1];
        cell.textContent = percent(chances[r]);
        cell.classList.toggle("hx-warn", chances[r] === 0);
        cell.style.setProperty("--share", `${((chances[r] ?? 0) / likeliest) * 100}%`);
      }
    });
    this.filter();
    this.explain(this.current);
  }

  explain(r) {
    const { captions, faults } = this.sheet;
    const fault = faults.find(({ row }) => row === r)?.message;
    this.current = r;
    this.caption.hidden = !captions.some(Boolean);
    this.caption.textContent = fault ?? captions[r] ?? "Click a row to read it in words.";
  }

  filter() {
    const wanted = this.find.value.trim().toLowerCase();
    this.rows.forEach((row, r) => {
      const line = this.body.rows[r];
      const found = Object.values(row).join(" ").toLowerCase().includes(wanted);
      line.hidden = !found && !line.contains(document.activeElement);
    });
  }

  field(r, c) {
    return this.body.rows[r]?.cells[c + 1].querySelector("textarea");
  }

  placeOf(field) {
    return [field.closest("tr").sectionRowIndex, field.parentNode.cellIndex - 1];
  }
}
