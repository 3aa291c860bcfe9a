// Labelled inputs.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

const MOST_SIDE = 19;

export const range = (least: number, most: number): number[] =>
  Array.from({ length: most - least + 1 }, (_, i) => least + i);

export function Choice<T extends string | number>(props: {
  label: string;
  value: T;
  options: readonly T[];
  name?: (option: T) => string;
  onChange: (option: T) => void;
}) {
  const { label, value, options, name = String, onChange } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex] ?? value)}
      >
        {options.map((option) => (
          <option value={option}>{name(option)}</option>
        ))}
      </select>
    </div>
  );
}

export function Check(props: {
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}) {
  const { checked, disabled, onChange, children } = props;
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {children}
    </label>
  );
}

/** Choosing the size makes the board square. */
export function SizeChoice({
  columns,
  rows,
  onChange,
}: {
  columns: number;
  rows: number;
  onChange: (columns: number, rows: number) => void;
}) {
  const sides = range(1, MOST_SIDE);
  return (
    <>
      <Choice label="Size" value={columns} options={sides} onChange={(side) => onChange(side, side)} />
      <Choice label="Rows" value={rows} options={sides} onChange={(side) => onChange(columns, side)} />
    </>
  );
}
