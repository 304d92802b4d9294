"""Puts an IndexedDB database of version 1, as the first release wrote it, into a phone."""

from phone import Phone

# A page of the app's origin on which the app does not run.
IDLE_PAGE = "/assets/notices.txt"

# Replaces the database. The argument holds the records by store and by key.
CREATE = """async stores => {
    const settled = request => new Promise(done => request.onsuccess = () => done(request.result));
    await settled(indexedDB.deleteDatabase('trigpoint'));
    const opening = indexedDB.open('trigpoint', 1);
    opening.onupgradeneeded = () => {
        const reports = opening.result.createObjectStore('reports', { keyPath: 'id' });
        reports.createIndex('byUser', ['userID', 'state']);
        for (const report of Object.values(stores.reports)) reports.put(report);
        for (const name of ['settings', 'photos', 'thumbnails']) {
            const store = opening.result.createObjectStore(name);
            for (const [key, value] of Object.entries(stores[name])) store.put(value, key);
        }
    };
    (await settled(opening)).close();
}"""

# A dump is JSON, so it has bytes as base64 and the private key as a JWK. The key is imported as non-extractable.
LOAD_DUMP = f"""async json => {{
    const stores = JSON.parse(json, (_, value) =>
        value?.$bytes ? Uint8Array.from(atob(value.$bytes), byte => byte.charCodeAt(0)).buffer : value);
    const algorithm = {{ name: 'ECDSA', namedCurve: 'P-256' }};
    for (const key of Object.values(stores.settings).filter(value => value.privateKey))
        key.privateKey = await crypto.subtle.importKey('jwk', key.privateKey.$jwk, algorithm, false, ['sign']);
    await ({CREATE})(stores);
}}"""

READ_AS_VERSION_1 = """async () => {
    const settled = request => new Promise(done => request.onsuccess = () => done(request.result));
    const database = await settled(indexedDB.open('trigpoint'));
    const read = (name, method) => settled(database.transaction(name).objectStore(name)[method]());
    const stores = {};
    for (const name of ['settings', 'reports', 'photos', 'thumbnails']) {
        const [keys, values] = await Promise.all([read(name, 'getAllKeys'), read(name, 'getAll')]);
        stores[name] = Object.fromEntries(keys.map((key, index) => [key, values[index]]));
    }
    for (const { userID, ...key } of await read('deviceKeys', 'getAll')) stores.settings[`key:${userID}`] = key;
    for (const { projectID, ...forms } of await read('forms', 'getAll'))
        stores.settings[`forms:${projectID}:${forms.version}`] = forms;
    database.close();
    return stores;
}"""


def downgrade(phone: Phone, change: str, argument: object = None) -> None:
    """Closes the app, and rewrites its account, key, forms and reports as version 1.

    `change` is a JavaScript function that gets the records, by store and by key, and `argument`.
    """
    phone.page.goto(IDLE_PAGE)
    phone.page.evaluate(
        f"""async argument => {{
            const stores = await ({READ_AS_VERSION_1})();
            ({change})(stores, argument);
            await ({CREATE})(stores);
        }}""",
        argument,
    )
