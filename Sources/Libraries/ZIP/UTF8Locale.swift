import Foundation

/// Runs `body` in a UTF-8 locale, because libarchive takes the encoding of names from the thread's locale.
func withUTF8Locale<Value>(_ body: () -> Value) -> Value {
    guard let locale = newlocale(1 << LC_CTYPE, "C.UTF-8", nil) else { return body() }
    let former = uselocale(locale)
    defer {
        uselocale(former)
        freelocale(locale)
    }
    return body()
}
