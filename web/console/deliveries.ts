/** Refreshes the list of deliveries for as long as the server asks for that. */
export function autoRefresh(region: HTMLElement): void {
  const seconds = Number(region.dataset.refreshes);
  if (!seconds) return;
  setTimeout(async () => {
    const fresh = document.hidden ? undefined : await fetchRegion().catch(() => undefined);
    if (fresh) update(region, fresh);
    autoRefresh(region);
  }, seconds * 1000);
}

async function fetchRegion(): Promise<HTMLElement | null> {
  const response = await fetch(location.href);
  return new DOMParser().parseFromString(await response.text(), "text/html").querySelector<HTMLElement>(".deliveries");
}

/** Updates the list. While refreshing continues, only changed rows are replaced, to preserve the keyboard focus. */
function update(region: HTMLElement, fresh: HTMLElement): void {
  region.dataset.refreshes = fresh.dataset.refreshes ?? "";
  const [oldRows, newRows] = [[...region.querySelectorAll("li")], [...fresh.querySelectorAll("li")]];
  if (oldRows.length !== newRows.length || !region.dataset.refreshes) {
    region.replaceChildren(...fresh.childNodes);
    return;
  }
  oldRows.forEach((row, index) => {
    const newRow = newRows[index];
    if (newRow && !row.isEqualNode(newRow)) row.replaceWith(newRow);
  });
}
