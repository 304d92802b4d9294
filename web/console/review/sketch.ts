import type { Mark } from "../../shared/api-types";

/** The marks that are being edited, the one that is selected, and the way back. */
export class Sketch {
  selection: number | undefined;
  private past: Mark[][] = [];
  private gesture: unknown;

  constructor(
    public marks: Mark[],
    private readonly limit: number,
    private readonly onChange: () => void,
  ) {}

  get selected(): Mark | undefined {
    return this.marks[this.selection ?? -1];
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get isFull(): boolean {
    return this.marks.length >= this.limit;
  }

  select(index: number | undefined): void {
    if (index === this.selection) return;
    this.selection = index;
    this.gesture = undefined;
    this.onChange();
  }

  /** Changes that follow each other and name the same gesture are undone together. */
  add(mark: Mark, gesture?: unknown): void {
    if (!this.isFull) this.change([...this.marks, mark], this.marks.length, gesture);
  }

  update(edit: (mark: Mark) => Mark, gesture?: unknown): void {
    if (!this.selected) return;
    const marks = this.marks.map((mark, index) => (index === this.selection ? edit(mark) : mark));
    this.change(marks, this.selection, gesture);
  }

  remove(): void {
    if (this.selected) this.change(this.marks.filter((_, index) => index !== this.selection));
  }

  undo(): void {
    this.show(this.past.pop() ?? this.marks);
  }

  /** Forgets the way back, which would lead to marks without someone else's. */
  restart(marks: Mark[]): void {
    this.past = [];
    this.show(marks);
  }

  private change(marks: Mark[], selection?: number, gesture?: unknown): void {
    if (gesture === undefined || gesture !== this.gesture) this.past.push(this.marks);
    this.show(marks, selection, gesture);
  }

  private show(marks: Mark[], selection?: number, gesture?: unknown): void {
    this.marks = marks;
    this.selection = selection;
    this.gesture = gesture;
    this.onChange();
  }
}
