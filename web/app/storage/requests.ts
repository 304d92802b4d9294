/** Wraps an IndexedDB request in a promise. */
export function settled<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** The range of the compound keys whose first part is `first`. An array sorts after every string and number. */
export const startingWith = (first: string): IDBKeyRange => IDBKeyRange.bound([first], [first, []]);
