export function startReview(): void {}
