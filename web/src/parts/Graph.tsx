import { goTo, view } from "../game/view";
import type { Findings } from "../modes/review";
import { percent } from "../words";

type Known = NonNullable<Findings["positions"][number]>;

export const blacksChance = ({ mover, chance }: Known): number => (mover === "black" ? chance : 1 - chance);

/** Black's chance through the game. It reaches the top or the bottom only where it is proved. */
export function Graph({ positions, mistakes }: Findings) {
  const x = (index: number) => (1000 * index) / Math.max(positions.length - 1, 1);
  const y = (known: Known) =>
    known.result === "unknown" ? 96 - 0.92 * percent(blacksChance(known)) : 100 - 100 * blacksChance(known);
  let [white, black] = ["", ""];
  positions.forEach((right, index) => {
    const left = positions[index - 1];
    if (!left || !right) return;
    white += `M${x(index - 1)},0 H${x(index)} V100 H${x(index - 1)} Z`;
    black += `M${x(index - 1)},${y(left)} L${x(index)},${y(right)} V100 H${x(index - 1)} Z`;
  });
  const shown = positions.findIndex((each) => each?.at === view.value.node);
  const point = (event: PointerEvent) => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const index = Math.round(((event.clientX - left) / width) * (positions.length - 1));
    if (event.buttons) goTo(() => positions[index]?.at, "step");
  };
  return (
    <svg
      class="graph"
      viewBox="0 0 1000 100"
      preserveAspectRatio="none"
      role="img"
      aria-label="Black's chance through the game"
      onPointerDown={point}
      onPointerMove={point}
    >
      <path class="white" d={white} />
      <path class="black" d={black} />
      <path class="even" d="M0,50 H1000" />
      {mistakes.map(({ position }) => (
        <path class="fault" d={`M${x(position)},0 V100`} />
      ))}
      {shown >= 0 && <path class="cursor" d={`M${x(shown)},0 V100`} />}
    </svg>
  );
}
