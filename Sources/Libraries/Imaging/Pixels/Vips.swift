import CVips
import Foundation
import SystemSupport

/// libvips's process-wide state.
package enum Vips {
    private static let isStarted: Bool = {
        guard vips_init("trigpoint") == 0 else { return false }
        // Pictures run in parallel across processes, and none is seen twice.
        vips_concurrency_set(1)
        vips_cache_set_max(0)
        // Slightly damaged files are common and give pages of warnings.
        g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, { _, _, _, _ in }, nil)
        return true
    }()

    /// The outcome of loading the HEIF module. It is loaded on first use, because its codecs cost memory.
    private static let heifModule = Result {
        if vips_type_find("VipsOperation", "heifload_source") == 0, let path = modulePath("heif") {
            try OwnLibheif.load()
            _ = g_module_open(path, G_MODULE_BIND_LAZY)
        }
        vips_operation_block_set("VipsForeignLoadHeifSource", 0)
        guard vips_type_find("VipsOperation", "heifload_source") != 0 else {
            throw ImagingError.system("libvips's HEIF module is not installed")
        }
    }

    package static func start() throws {
        guard isStarted else { throw ImagingError.system("cannot start libvips: \(takeError())") }
    }

    /// Starts libvips with no way to read any format but those of `PictureFormat`. Call before making threads.
    static func startRestricted() throws {
        // With no home, libvips finds none of its modules: ImageMagick, Poppler, OpenSlide, JPEG XL.
        setenv("VIPSHOME", "/dev/null", 1)
        // What cannot stream is held in memory, which is limited, and not in temporary files that a kill would leave.
        setenv("VIPS_DISC_THRESHOLD", "1024g", 1)
        try start()
        vips_operation_block_set("VipsForeignLoad", 1)
        for loader in ["Jpeg", "Png", "Tiff", "Webp"] {
            vips_operation_block_set("VipsForeignLoad\(loader)Source", 0)
        }
    }

    static func requireHEIF() throws {
        try heifModule.get()
    }

    /// Returns the cause of the last failure, and forgets it.
    static func takeError() -> String {
        guard let buffer = vips_error_buffer_copy() else { return "out of memory" }
        defer { g_free(buffer) }
        // Warnings come before the cause, and libheif's probing past the end of every file adds lines about seeking.
        let cause = String(cString: buffer).split(separator: "\n").last { !$0.contains("bad seek") }
        // The PNG loader gives no cause for a file that libpng refuses, and libheif may give only a number.
        guard let cause, cause.contains(where: \.isLetter) else { return "it is damaged or cut short" }
        return String(cause.prefix(200))
    }

    /// The path of a libvips module. Modules are installed in a folder beside the library.
    private static func modulePath(_ name: String) -> String? {
        guard let bytes = try? File(reading: "/proc/self/maps").read(upTo: 1 << 20) else { return nil }
        let mapping = bytes.split(separator: UInt8(ascii: "\n")).lazy
            .map { String(decoding: $0.drop { $0 != UInt8(ascii: "/") }, as: UTF8.self) }
            .first { $0.contains("/libvips.so") }
        guard let folder = mapping.map({ URL(filePath: $0).deletingLastPathComponent().path }) else { return nil }
        return "\(folder)/vips-modules-\(vips_version(0)).\(vips_version(1))/vips-\(name).so"
    }
}
