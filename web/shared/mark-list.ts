import type { Mark } from "./api-types";

/** The marks that are being edited, with the selection and the undo history. */
export class MarkList {
  selection: number | undefined;
  private undoStack: Mark[][] = [];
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
    return this.undoStack.length > 0;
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

  /** Adds a mark. Consecutive changes with the same `gesture` are undone together. */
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
    this.show(this.undoStack.pop() ?? this.marks);
  }

  /** Replaces the marks and clears the undo history, because undoing would drop another user's marks. */
  restart(marks: Mark[]): void {
    this.undoStack = [];
    this.show(marks);
  }

  private change(marks: Mark[], selection?: number, gesture?: unknown): void {
    if (gesture === undefined || gesture !== this.gesture) this.undoStack.push(this.marks);
    this.show(marks, selection, gesture);
  }

  private show(marks: Mark[], selection?: number, gesture?: unknown): void {
    this.marks = marks;
    this.selection = selection;
    this.gesture = gesture;
    this.onChange();
  }
}
