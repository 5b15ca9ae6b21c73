// Points, hexes and their labels, as `hexnb.grid` has them. A hex's radius is 100.
const [NEAR, FAR] = [150, 100 * Math.sqrt(3)];
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

function spellPart({ letters, width }, number) {
  if (!letters) return number >= 0 && number < 1000 ? String(number).padStart(width, "0") : "";
  if (number < 1) return "";
  const [before, last] = [Math.floor((number - 1) / 26), LETTERS[(number - 1) % 26]];
  if (width === 1) return spellPart({ letters, width }, before) + last;
  return before < 4 ? last.repeat(before + 1) : "";
}

function readPart({ letters, width }, text) {
  if (!letters) return Number(text);
  const values = [...text].map((letter) => LETTERS.indexOf(letter) + 1);
  return width === 1 ? values.reduce((sum, value) => sum * 26 + value) : 26 * (values.length - 1) + values[0];
}

hexnb.Grid = class {
  constructor({ flat, even, numbering }) {
    Object.assign(this, { flat, even }, numbering);
    const corners = [0, 1, 2, 3, 4, 5].map((n) => (Math.PI / 3) * (n + (flat ? 0 : 0.5)));
    this.corners = corners.map((angle) => [100 * Math.cos(angle), 100 * Math.sin(angle)]);
  }

  #offset = (line) => (line & 1 ? (this.even ? -0.5 : 0.5) : 0);

  #spell(column, row) {
    const [a, b] = this.rowFirst ? [row, column] : [column, row];
    const [first, second] = [spellPart(this.first, a), spellPart(this.second, b)];
    const fits = !this.packed || (first.length === this.first.width && second.length === this.second.width);
    return first && second && fits ? first + this.separator + second : `x${column}y${row}`.replaceAll("-", "m");
  }

  // A hex is `{label, column, row, x, y}`, where x and y are its middle.
  hex(column, row) {
    const [line, place] = this.flat ? [column, row] : [row, column];
    const point = [line * NEAR, Math.round((place + this.#offset(line)) * FAR)];
    const [x, y] = this.flat ? point : point.reverse();
    return { label: this.#spell(column, row), column, row, x, y };
  }

  hexAt(x, y) {
    const [along, beside] = this.flat ? [x, y] : [y, x];
    const [a, b] = [0, 1].map((step) => {
      const line = Math.floor(along / NEAR) + step;
      const place = Math.round(beside / FAR - this.#offset(line)) + 0;
      return this.flat ? this.hex(line, place) : this.hex(place, line);
    });
    return Math.hypot(a.x - x, a.y - y) <= Math.hypot(b.x - x, b.y - y) ? a : b;
  }

  hexNamed(label) {
    const spelled = /^x(m?\d+)y(m?\d+)$/.exec(label);
    if (spelled) return this.hex(...spelled.slice(1).map((text) => Number(text.replace("m", "-"))));
    const cut = this.first.width;
    const texts = this.packed ? [label.slice(0, cut), label.slice(cut)] : label.match(/\d+|[A-Z]+/g);
    const [a, b] = [readPart(this.first, texts[0]), readPart(this.second, texts[1])];
    return this.rowFirst ? this.hex(b, a) : this.hex(a, b);
  }

  hexesIn([left, top, right, bottom]) {
    const [first, last] = [this.hexAt(left, top), this.hexAt(right, bottom)];
    const span = (from, to) => Array.from({ length: to - from + 3 }, (_, n) => from - 1 + n);
    return span(first.column, last.column).flatMap((column) => span(first.row, last.row).map((row) => this.hex(column, row)));
  }

  // Path data.
  outline({ x, y }, scale = 1) {
    return `M${this.corners.map(([dx, dy]) => `${Math.round(x + dx * scale)} ${Math.round(y + dy * scale)}`).join(" ")}z`;
  }
};
