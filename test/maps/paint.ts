// Paints maps from shapes that are known, as a hobbyist's paint program would.
import { PNG } from "pngjs";

export const SEA = 0x3366cc;
export const COLOURS = [0xcc2222, 0x22aa44, 0xeecc33, 0x9955bb, 0xff9922, 0x885522];

/** `colourAt` gives 0xrrggbb. */
export function pngOf(width, height, colourAt) {
  const picture = new PNG({ width, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) picture.data.writeUInt32BE(colourAt(x, y) * 256 + 255, (y * width + x) * 4);
  }
  return PNG.sync.write(picture, { deflateLevel: 3, deflateStrategy: 0, filterType: 0 });
}

/** Hexagons in rows, which are numbered in the order of reading. No two that touch have one colour. */
export function honeycomb(columns, rows, size, outline) {
  const centre = (column, row) => ({ x: (column + 0.25 + (row % 2) / 2) * size, y: (row + 0.5) * size * 0.87 });
  const colourAt = (x, y) => {
    const near = [];
    const [around, level] = [Math.floor(x / size), Math.floor(y / size / 0.87)];
    for (let row = Math.max(0, level - 1); row <= Math.min(rows - 1, level + 1); row++) {
      for (let column = Math.max(0, around - 1); column <= Math.min(columns - 1, around + 1); column++) {
        const at = centre(column, row);
        near.push({ column, row, far: (at.x - x - 0.5) ** 2 + (at.y - y - 0.5) ** 2 });
      }
    }
    const [first, second] = near.sort((a, b) => a.far - b.far);
    const fromBorder = (second.far - first.far) / (2 * size);
    return fromBorder < outline / 2 ? 0 : COLOURS[((first.column + (first.row % 2) * 2) % 3) + (first.row % 2 ? 3 : 0)];
  };
  const borders = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const later = [
        [column + 1, row],
        [column - 1 + (row % 2), row + 1],
        [column + (row % 2), row + 1],
      ];
      for (const [across, down] of later) {
        if (across >= 0 && across < columns && down < rows)
          borders.push(`${row * columns + column + 1}-${down * columns + across + 1}`);
      }
    }
  }
  const numberAt = ({ x, y }) => {
    const row = Math.floor(y / size / 0.87);
    return row * columns + Math.round(x / size - 0.25 - (row % 2) / 2) + 1;
  };
  return { numberAt, width: columns * size, height: Math.floor(rows * size * 0.87), colourAt, borders: borders.sort() };
}
