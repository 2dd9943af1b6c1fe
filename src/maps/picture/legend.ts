// Under the map: whose each colour is, and what its marks mean.
import { caption, isDrawable, widthOf } from "../../charts/labels.ts";
import { COLOURS, shape, text } from "../../charts/svg.ts";
import { drawArrow } from "./forces.ts";
import type { Scene, SceneNation } from "./scene.ts";
import { INK, stroke, TEXT, WIDTH } from "./style.ts";

const [MARGIN, ROW, GAP] = [24, 44, 26];
const MAX_ROWS = 3;

interface Key {
  label: string;
  /** The width of the sign before the label, and how to draw that from its left, halfway up. */
  width: number;
  sign(x: number, y: number): string;
}

export function legendOf(
  scene: Scene,
  nations: readonly SceneNation[],
  fillOf: (nation: number) => string,
  top: number,
): { parts: string[]; bottom: number } {
  const swatches = nations.map(
    ({ id, name }): Key => ({
      label: isDrawable(name) ? name : `Nation ${id}`,
      width: 30,
      sign: (x, y) => swatch(x, y, fillOf(id)),
    }),
  );
  const rows = rowsOf(swatches);
  if (rows.length > MAX_ROWS) {
    rows.length = MAX_ROWS;
    while (lengthOf(rows.at(-1) ?? []) > WIDTH - 2 * MARGIN - 150) rows.at(-1)?.pop();
    rows.at(-1)?.push({ label: `+${nations.length - rows.flat().length} more`, width: -10, sign: () => "" });
  }
  rows.push(...rowsOf(marksIn(scene)));
  const parts = rows.flatMap((row, index) =>
    row.map(({ label, width, sign }, at) => {
      const [x, y] = [MARGIN + lengthOf(row.slice(0, at)), top + 12 + (index + 0.5) * ROW];
      return sign(x, y) + text(label, x + width + 10, y + 10, { size: TEXT, fill: COLOURS.text });
    }),
  );
  return { parts, bottom: top + rows.length * ROW + (rows.length > 0 ? 24 : 0) };
}

const swatch = (x: number, y: number, fill: string): string =>
  shape("rect", { x, y: y - 15, width: 30, height: 30, rx: 5, fill, stroke: COLOURS.faint, "stroke-width": 1 });

const lengthOf = (row: readonly Key[]): number =>
  row.reduce((sum, { label, width }) => sum + width + 10 + widthOf(label, TEXT) + GAP, 0);

function rowsOf(keys: readonly Key[]): Key[][] {
  const rows: Key[][] = [];
  for (const key of keys.map((each) => ({ ...each, label: caption(each.label, TEXT, 400) }))) {
    const last = rows.at(-1);
    if (last && lengthOf([...last, key]) - GAP <= WIDTH - 2 * MARGIN) last.push(key);
    else rows.push([key]);
  }
  return rows;
}

function marksIn({ arrows = [], taken = [] }: Scene): Key[] {
  const kinds = [
    { label: "attack", kind: "attack", failed: false },
    { label: "failed", kind: "attack", failed: true },
    { label: "move", kind: "move", failed: false },
    { label: "retreat", kind: "retreat", failed: false },
  ] as const;
  const keys = kinds
    .filter(({ kind, failed }) =>
      arrows.some((arrow) => (failed ? arrow.failed : arrow.kind === kind && !arrow.failed)),
    )
    .map(
      (look): Key => ({
        label: look.label,
        width: 62,
        sign: (x, y) =>
          drawArrow(
            [
              { x: x + 6, y },
              { x: x + 60, y },
            ],
            look,
            COLOURS.faint,
          ),
      }),
    );
  const stripes = (x: number, y: number): string =>
    swatch(x, y, INK.unowned) +
    shape("path", {
      d: `M${x + 3} ${y + 1}l13-13M${x + 3} ${y + 12}l24-24M${x + 14} ${y + 12}l13-13`,
      ...stroke(INK.scenery, 3),
    });
  return taken.length > 0 ? [...keys, { label: "taken", width: 30, sign: stripes }] : keys;
}
