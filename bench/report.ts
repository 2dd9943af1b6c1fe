export interface Figure {
  name: string;
  measured: string;
  target?: string;
  met?: boolean;
}

export function percentile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? Number.NaN;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export function tableRow({ name, measured, target = "", met }: Figure): string {
  return `| ${name} | ${measured} | ${target} | ${met === undefined ? "" : met ? "met" : "**missed**"} |`;
}
