import Foundation

/// A failed system call.
public struct SystemError: Error, CustomStringConvertible {
    /// What was being attempted, worded to follow "cannot".
    public let action: String
    public let code: Int32

    public init(_ action: String, code: Int32 = errno) {
        self.action = action
        self.code = code
    }

    public var isOutOfSpace: Bool { code == ENOSPC || code == EDQUOT || code == EFBIG }
    public var isMissingFile: Bool { code == ENOENT }
    public var isUnreadableMedium: Bool { code == EIO }
    public var description: String { "cannot \(action): \(String(cString: strerror(code)))" }
}

/// Makes a system call, retries it if a signal interrupts it, and throws if it fails.
@discardableResult
public func systemCall<Value: SignedInteger>(
    _ action: @autoclosure () -> String, _ call: () -> Value
) throws(SystemError) -> Value {
    while true {
        let result = call()
        if result != -1 { return result }
        let code = errno
        if code != EINTR { throw SystemError(action(), code: code) }
    }
}
