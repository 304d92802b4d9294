export function startFinding(): void {}
