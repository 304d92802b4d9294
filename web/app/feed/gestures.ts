import { type TouchEvent, useRef, useState } from "react";

type Handlers = Record<
  "onTouchStart" | "onTouchMove" | "onTouchEnd" | "onTouchCancel",
  (event: TouchEvent<HTMLElement>) => void
>;

export function pinchOf({ touches }: TouchEvent): { x: number; y: number; span: number } | undefined {
  const [one, other] = [touches[0], touches[1]];
  if (!one || !other) return undefined;
  const span = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  return { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2, span };
}

/** Touch handlers for pinch-to-zoom. The element springs back on release. */
export function usePinch(): Handlers {
  const start = useRef<ReturnType<typeof pinchOf>>();
  const end = ({ currentTarget }: TouchEvent<HTMLElement>): void => {
    start.current = undefined;
    currentTarget.classList.remove("pinched");
    currentTarget.style.transform = "";
  };
  return {
    onTouchStart(event) {
      start.current = pinchOf(event);
      if (!start.current) return;
      const { left, top } = event.currentTarget.getBoundingClientRect();
      event.currentTarget.style.transformOrigin = `${start.current.x - left}px ${start.current.y - top}px`;
      event.currentTarget.classList.add("pinched");
    },
    onTouchMove(event) {
      const [from, to] = [start.current, pinchOf(event)];
      if (!from || !to) return;
      const scale = Math.min(Math.max(to.span / from.span, 1), 5);
      event.currentTarget.style.transform = `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(${scale})`;
    },
    onTouchEnd: end,
    onTouchCancel: end,
  };
}

/** Touch handlers for pull-to-refresh. `pull` grows from 0 to 1, and releasing at 1 refreshes. */
export function usePull(onRefresh: () => void): { pull: number; handlers: Handlers } {
  const start = useRef<{ x: number; y: number }>();
  const [pull, setPull] = useState(0);
  const reset = (): void => {
    start.current = undefined;
    setPull(0);
  };
  return {
    pull,
    handlers: {
      onTouchStart({ touches, currentTarget }) {
        reset();
        const [finger, second] = [touches[0], touches[1]];
        if (finger && !second && currentTarget.scrollTop <= 0) start.current = { x: finger.clientX, y: finger.clientY };
      },
      onTouchMove({ touches }) {
        if (!start.current || !touches[0]) return;
        const down = touches[0].clientY - start.current.y - Math.abs(touches[0].clientX - start.current.x);
        setPull(Math.min(Math.max(down / 110, 0), 1));
      },
      onTouchEnd() {
        if (pull >= 1) onRefresh();
        reset();
      },
      onTouchCancel: reset,
    },
  };
}
