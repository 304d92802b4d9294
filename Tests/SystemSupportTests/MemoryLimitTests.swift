import Foundation
import SystemSupport
import Testing

@Suite struct MemoryLimitTests {
    private func limit(mount: String, group: String, _ files: [String: String]) throws -> Int? {
        let root = FileManager.default.temporaryDirectory.appending(path: "memory-\(UUID())")
        defer { FileSystem.discard(root.path) }
        for (path, text) in files.merging(
            ["proc/self/mountinfo": mount, "proc/self/cgroup": group], uniquingKeysWith: +)
        {
            let file = root.appending(path: path)
            try FileSystem.createFolder(file.deletingLastPathComponent().path)
            try File(creating: file.path).append(Array((text + "\n").utf8))
        }
        return MemoryLimit.ofControlGroup(root: root.path)
    }

    @Test func aServiceHasTheSmallestLimitAboveIt() throws {
        let mount = "30 23 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"
        let own = ["sys/fs/cgroup/system.slice/trigpoint.service/memory.max": "max"]
        let group = "0::/system.slice/trigpoint.service"
        #expect(try limit(mount: mount, group: group, own) == nil)
        let limited = own.merging(["sys/fs/cgroup/system.slice/memory.max": "536870912"], uniquingKeysWith: +)
        #expect(try limit(mount: mount, group: group, limited) == 512 << 20)
    }

    @Test func aContainerOnVersion1HasItsOwnLimit() throws {
        let found = try limit(
            mount: "40 36 0:36 /docker/ab12 /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory",
            group: "5:cpu,cpuacct:/docker/ab12\n4:memory:/docker/ab12\n0::/",
            ["sys/fs/cgroup/memory/memory.limit_in_bytes": "1073741824"])
        #expect(found == 1 << 30)
    }
}
