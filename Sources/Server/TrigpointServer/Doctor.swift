import CGlibcExtras
import Curl
import Database
import Foundation
import Imaging
import Media
import Recognition
import Subprocess
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointPages
import TrigpointServices
import TrigpointStore

/// Checks what a server with these options depends on. It contacts only the hosts they name, and sends no mail.
package struct Doctor: Sendable {
    package struct Finding: Sendable {
        package enum Verdict: String, Sendable { case ok, warning, failed }

        package let subject: String
        package let verdict: Verdict
        package let detail: String
    }

    private typealias Diagnosis = (verdict: Finding.Verdict, detail: String)

    private static let timeout = Duration.seconds(15)
    private static let lowSpace = 2_000_000_000
    private static let oldLibheifAdvice = """
        HEIC photos from iOS 18 on are refused, because libheif is older than 1.18. On Debian 12, build again with \
        make run, make install or make package, without LIBHEIF=system: they add a newer one. Elsewhere, upgrade libheif
        """

    private let options: ServerOptions
    private let curl = Curl(label: "doctor", width: 1)

    package init(_ options: ServerOptions) { self.options = options }

    package func runChecks(_ report: (Finding) -> Void) async {
        let checks: KeyValuePairs<String, () async throws -> Diagnosis> = [
            "disk": disk, "store": store, "decoders": decoders, "video, PDF": media,
            "recognition": recognition, "web files": webFiles,
            "clock": clock, "mail": mail,
            "public URL": publicURL, "proxy": proxy,
        ]
        for (subject, check) in checks {
            let diagnosis: Diagnosis
            do { diagnosis = try await check() } catch { diagnosis = (.failed, String(describing: error)) }
            report(Finding(subject: subject, verdict: diagnosis.verdict, detail: diagnosis.detail))
        }
    }

    private func disk() async throws -> Diagnosis {
        try await onDiskThread {
            let folder = try DataFolder(path: options.dataFolder)
            let file = try folder.unnamedFile()
            try file.append(Data(count: 4096))
            try file.sync()
            let free = try FileSystem.availableBytes(at: folder.path)
            let room = "\(folder.path) can be written, and has \(free.asByteCount) free"
            if free < options.limits.maxPhotoBytes { return (.failed, "\(room), which is less than the largest photo") }
            return free < Self.lowSpace ? (.warning, "\(room), which will soon be used up") : (.ok, room)
        }
    }

    private func store() async throws -> Diagnosis {
        let store = try await onDiskThread { try Store(options.location) }
        try await store.files.requireReadAccess()
        try await store.confirmPairing()
        let probe = (file: try await IncomingFile(in: store.folder), name: StoredFile.imported(ReportImport.ID()))
        try await probe.file.append([0])
        try await probe.file.keep(as: probe.name, in: store.files)
        try await store.files.remove(probe.name)
        guard try await !store.read({ try $0.identity.isStoreUnused() }) else {
            return (.warning, "it works, but is empty. If it should not be, check --data and --database")
        }
        let givenUp = try await store.write { db, _ in
            try db.count("SELECT 1 FROM jobs WHERE run_at IS NULL", upTo: .max)
        }
        guard givenUp == 0 else { return (.warning, "\(givenUp.counting("job")) given up: see Jobs under Admin") }
        return (.ok, "\(options.location.database == nil ? "SQLite" : "PostgreSQL"), with the files in \(store.files)")
    }

    private func decoders() async throws -> Diagnosis {
        let folder = try DataFolder(path: options.dataFolder)
        let workers = ImagingWorkers(command: options.imagingWorkerCommand)
        func failure(rendering sample: [UInt8]) async throws -> (any Error)? {
            let (file, scratch) = try await (IncomingFile(in: folder), ScratchFolder(in: folder))
            defer { withExtendedLifetime((file, scratch)) {} }
            try await file.append(sample)
            do {
                try await workers.render(
                    file.path, preview: scratch.path("preview"), thumbnail: scratch.path("thumbnail"))
                return nil
            } catch {
                return error
            }
        }
        var failures: [String] = []
        for format in PictureFormat.allCases {
            if let error = try await failure(rendering: format.sample) {
                failures.append("\(format.rawValue): \(error)")
            } else if format == .heic, try await failure(rendering: PictureFormat.recentHEICSample) != nil {
                failures.append(Self.oldLibheifAdvice)
            }
        }
        await workers.stop()
        guard failures.isEmpty else { return (.failed, failures.joined(separator: "; ")) }
        return (.ok, PictureFormat.allCases.map(\.rawValue).joined(separator: ", ") + ", and heic from iOS 18 on")
    }

    private func media() async throws -> Diagnosis {
        let scratch = try await ScratchFolder(in: DataFolder(path: options.dataFolder))
        defer { withExtendedLifetime(scratch) {} }
        do { try await MediaTools().requirePrograms(in: scratch.folder) } catch let error as MediaError {
            return (.warning, "\(error), to take videos and PDFs")
        }
        return Confinement.coversFiles
            ? (.ok, "FFmpeg and Poppler work, and can open only the file that they are given")
            : (.warning, "FFmpeg and Poppler work, but the kernel has no Landlock to keep them from other files")
    }

    private func recognition() async throws -> Diagnosis {
        guard let (command, folder) = options.recognition, folder.has(.detection) else {
            return (.warning, "no models, so faces are not hidden and writing is not read. Run trigpoint models fetch")
        }
        let hasSearch = folder.has(.search)
        try await onDiskThread { try folder.verify(hasSearch ? .search : .detection) }
        let sample = try await IncomingFile(in: DataFolder(path: options.dataFolder))
        defer { withExtendedLifetime(sample) {} }
        try await sample.append(PictureFormat.jpeg.sample)
        let recogniser = Recogniser(command: command, folder: folder, budget: MemoryBudget(within: options.memoryLimit))
        _ = try await recogniser.detect(inPreview: sample.path)
        if hasSearch { _ = try await recogniser.vector(ofPicture: sample.path) }
        await recogniser.stop()
        let store = try? await onDiskThread { try Store(options.location) }
        let failed: SQL = "SELECT 1 FROM photos_to_recognise WHERE last_error IS NOT NULL"
        if let count = try await store?.read({ try $0.count(failed, upTo: .max) }), count > 0 {
            return (.warning, "the models work, but failed on \(count.counting("photo")): see Recognition under Admin")
        }
        return (
            .ok, "faces and writing are found. Search by picture is \(hasSearch ? "on" : "off"). Models: \(folder.path)"
        )
    }

    private func webFiles() async throws -> Diagnosis {
        _ = try await onDiskThread {
            try (
                FieldApp(layout: Layout(options: options), limits: options.limits),
                StandardMaps(options: options, towns: LazyGazetteer(options: options).load())
            )
        }
        guard BuiltInMap.path != nil else { return (.warning, "share/trigpoint/map is missing, so maps can be blank") }
        guard FileSystem.exists(options.townsFile) else {
            return (.warning, "\(options.townsFile) is missing, so reports get no town")
        }
        return (.ok, "the console, the field app and the towns are there")
    }

    /// Checks the system clock, on which signatures, sessions and job leases depend.
    private func clock() async throws -> Diagnosis {
        let now = options.clock()
        let store = try? await onDiskThread { try Store(options.location) }
        let latest: Timestamp? = try await store?.read {
            try $0.value("SELECT occurred_at FROM events ORDER BY key DESC LIMIT 1")
        }
        if let latest, latest - now > .minutes(1) {
            return (.failed, "it is \(now) here, but the store was written at \(latest)")
        }
        if let trusted = try await store?.read({ try $0.identity.trustedTime() }),
            max(now - trusted, trusted - now) > TrustedClock.tolerance
        {
            return (
                .warning,
                "it is \(now) here, but \(trusted) by the store. Unless the server was off, the clock has jumped"
            )
        }
        var state = timex()
        guard ![-1, TIME_ERROR].contains(adjtimex(&state)) else {
            return (.warning, "it is \(now), but nothing keeps the clock right. Run systemd-timesyncd or chrony")
        }
        return (.ok, "it is \(now), and the clock is synchronised")
    }

    private func mail() async throws -> Diagnosis {
        guard let server = options.mail?.server else {
            return (.warning, "none is set up, so nothing is mailed. See --smtp-url")
        }
        do { try await curl.testConnection(server, timeout: Self.timeout) } catch {
            return (.failed, "\(server.url): \(error)")
        }
        return (.ok, "\(server.url) answers" + (server.login == nil ? "" : ", and takes the login"))
    }

    /// Checks for an untrusted reverse proxy. It must run after `publicURL`, whose request passes through the proxy.
    private func proxy() async throws -> Diagnosis {
        let store = try? await onDiskThread { try Store(options.location) }
        if let peer = try await store?.read({ try $0.proxies.undeclared() }), !options.trustedProxies.contains(peer) {
            return (.warning, ProxyDetector.advice(about: peer.description))
        }
        guard options.trustedProxies.isEmpty else { return (.ok, "no proxy but the trusted ones has been seen") }
        guard options.transport == .http, options.publicURL?.scheme?.lowercased() == "https" else {
            return (.ok, "none has been seen")
        }
        return (.warning, "the public URL has HTTPS, so there is one. Give its address as --trusted-proxy")
    }

    private func publicURL() async throws -> Diagnosis {
        guard let url = options.publicURL else {
            return (.warning, "none is set, so links follow the request. See --public-url")
        }
        let reply: [UInt8]
        do {
            reply = try await curl.get(
                url.origin + API.about.path.pattern, userAgent: "Trigpoint", maxBytes: 100_000, timeout: Self.timeout)
        } catch {
            return (.failed, "\(url.origin): \(error)")
        }
        guard let about = try? JSONDecoder().decode(About.self, from: Data(reply)) else {
            return (.failed, "\(url.origin) answers, but not as Trigpoint does")
        }
        guard url.origin.hasPrefix("https:") else {
            return (.warning, "\(url.origin) answers, but phones allow the camera only over HTTPS")
        }
        return (
            about.version == BuildInfo.version ? .ok : .warning, "\(url.origin) answers as Trigpoint \(about.version)"
        )
    }
}
