import Foundation

/// How much memory this process and its children may use together.
public enum MemoryLimit {
    /// The machine's memory, or the limit of the process's control group if that is smaller. It is read once.
    public static let bytes = min(Int(clamping: ProcessInfo.processInfo.physicalMemory), ofControlGroup() ?? .max)

    /// The smallest limit of the process's control group and those above it, in version 1 or 2. Nil if there is none.
    ///
    /// - Parameter root: The folder that holds `proc` and `sys`.
    package static func ofControlGroup(root: String = "") -> Int? {
        let mounts = lines(of: root + "/proc/self/mountinfo").compactMap(Mount.init)
        return lines(of: root + "/proc/self/cgroup").flatMap { line -> [Int] in
            let parts = line.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
            guard parts.count == 3, parts[1].isEmpty || parts[1].split(separator: ",").contains("memory") else {
                return []
            }
            return mounts.filter { $0.isVersion2 == parts[1].isEmpty }
                .flatMap { $0.limitFiles(ofGroup: parts[2]) }
                .compactMap { lines(of: root + $0).first.flatMap { Int($0) } }
        }.min()
    }

    private static func lines(of path: String) -> [Substring] {
        String(decoding: (try? File(reading: path).read(upTo: 1 << 20)) ?? [], as: UTF8.self).split(separator: "\n")
    }

    /// A mounted tree of control groups that can limit memory.
    private struct Mount {
        let isVersion2: Bool
        /// The group at the top of the mount. A container's mount starts at the container's own group.
        private let top: [Substring]
        private let folder: Substring

        init?(_ line: Substring) {
            let fields = line.split(separator: " ")
            guard let dash = fields.firstIndex(of: "-"), dash > 4, dash + 3 < fields.count else { return nil }
            let (type, options) = (fields[dash + 1], fields[dash + 3].split(separator: ","))
            guard type == "cgroup2" || type == "cgroup" && options.contains("memory") else { return nil }
            (isVersion2, top, folder) = (type == "cgroup2", fields[3].split(separator: "/"), fields[4])
        }

        func limitFiles(ofGroup group: Substring) -> [String] {
            let path = group.split(separator: "/")
            let below = path.starts(with: top) ? path.dropFirst(top.count) : []
            let names: [Substring] = isVersion2 ? ["memory.max", "memory.high"] : ["memory.limit_in_bytes"]
            return (0...below.count).flatMap { depth in
                names.map { ([folder] + below.prefix(depth) + [$0]).joined(separator: "/") }
            }
        }
    }
}
