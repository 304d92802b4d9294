export function startFormPages(): void {}
