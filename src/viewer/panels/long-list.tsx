import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../../road/stretch.js";

const SPARE_ROWS = 6;
const STEPS: Record<string, number> = { PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };

interface LongListProps<Item> {
  label: string;
  items: readonly Item[];
  /** Of a row, in pixels. */
  height: number;
  /** What stands in place of no items. */
  whenEmpty: string;
  selected?: Item;
  /** The selected item is brought into view whenever this changes. */
  choices: number;
  /** The item that playback has reached, which is kept in view. */
  reached?: Item;
  idOf(item: Item): string;
  contentOf(item: Item, index: number): ComponentChildren;
  onChoose(item: Item): void;
  onStep(count: number): void;
}

/** Only the rows in view exist, since a long route has thousands. */
export function LongList<Item>(props: LongListProps<Item>) {
  const { label, items, height, whenEmpty, selected, choices, reached, idOf, contentOf, onChoose, onStep } = props;
  const list = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const first = Math.max(0, Math.floor(scrolled / height) - SPARE_ROWS);
  const shown = items.slice(first, first + Math.ceil(Math.max(innerHeight, screen.height) / height) + 2 * SPARE_ROWS);

  const bringIntoView = (item: Item | undefined): void => {
    const element = list.current;
    if (!element || !item) return;
    const top = items.indexOf(item) * height;
    const room = Math.min(height, (element.clientHeight - height) / 2);
    element.scrollTop = clamp(element.scrollTop, top + height + room - element.clientHeight, top - room);
    setScrolled(element.scrollTop);
  };
  useLayoutEffect(() => bringIntoView(selected), [choices]);
  useLayoutEffect(() => bringIntoView(reached), [reached && idOf(reached)]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    onStep(STEPS[event.key]);
  };
  const onClick = ({ target }: MouseEvent): void => {
    const item = shown.find((each) => idOf(each) === (target as Element).closest("[role=option]")?.id);
    if (item) onChoose(item);
  };

  return (
    <div
      ref={list}
      class="note-list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={selected && idOf(selected)}
      tabIndex={0}
      onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      {items.length === 0 && <p class="hint">{whenEmpty}</p>}
      <div style={{ height: `${items.length * height}px`, paddingTop: `${first * height}px` }}>
        {shown.map((item, i) => (
          <div
            key={idOf(item)}
            id={idOf(item)}
            class="row"
            style={{ height: `${height}px` }}
            role="option"
            tabIndex={-1}
            aria-selected={item === selected}
            aria-current={item === reached}
            aria-posinset={first + i + 1}
            aria-setsize={items.length}
            onFocus={() => list.current?.focus()}
          >
            {contentOf(item, first + i)}
          </div>
        ))}
      </div>
    </div>
  );
}
