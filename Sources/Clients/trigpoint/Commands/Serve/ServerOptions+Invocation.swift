import CommandLineSupport
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

private let defaults = ServerOptions(dataFolder: "", imagingWorkerCommand: [])
private let lanAddress = (host: "0.0.0.0", port: UInt16(8443))

extension Option {
    static let serving =
        ([
            store, [.listen, .lan, .tlsCertificate, .tlsKey, .publicURL, .trustedProxy],
            [
                .maxPhotoBytes, .maxPhotoPixels, .maxPhotosPerReport, .maxVideoBytes, .maxVideoSeconds, .maxJSONBytes,
                .maxJSONDepth, .maxRequests,
                .maxMemoryBytes,
                .idleTimeout, .readTimeout,
            ],
            [.maxVisitorPhotoBytes, .maxVisitorPhotos, .maxVisitorDailyBytes],
            [
                .logFormat, .tileURL, .tilesFile, .tileAttribution, .imageryURL, .imageryAttribution, .tileCacheBytes,
                .elementSetURLs,
            ],
            [.geocoderURL, .timestampURL, .pushHosts, .pushContact, .townsFile, .webFolder, .models], mail,
        ] as [[Option]]).joined().map { $0.orVariable() }

    fileprivate static let listen = Option(
        "listen", value: "HOST:PORT",
        """
        Where to listen: \(defaults.host):\(defaults.port), or with --lan \(lanAddress.host):\(lanAddress.port), \
        unless given. Port 0 takes a free one; IPv6 goes in brackets.
        """)
    fileprivate static let lan = Option(
        "lan", "Serve HTTPS to phones on the local network, with a certificate of the server's own.")
    fileprivate static let tlsCertificate = Option(
        "tls-cert", value: "FILE", "Serve HTTPS with this certificate and its chain, in PEM form.")
    fileprivate static let tlsKey = Option("tls-key", value: "FILE", "The certificate's private key, in PEM form.")
    fileprivate static let trustedProxy = Option(
        "trusted-proxy", value: "ADDRESS[/PREFIX],…", "The proxies whose X-Forwarded headers are believed.")
    fileprivate static let maxPhotoBytes = limit("max-photo-bytes", "The largest photo.", \.maxPhotoBytes)
    fileprivate static let maxPhotoPixels = limit("max-photo-pixels", "The most pixels in a photo.", \.maxPhotoPixels)
    fileprivate static let maxPhotosPerReport = limit(
        "max-photos-per-report", "The most photos in a report.", \.maxPhotosPerReport)
    fileprivate static let maxVideoBytes = limit("max-video-bytes", "The largest video.", \.maxVideoBytes)
    fileprivate static let maxVideoSeconds = limit("max-video-seconds", "The longest video.", \.maxVideoSeconds)
    fileprivate static let maxJSONBytes = limit("max-json-bytes", "The largest JSON body.", \.maxJSONBytes)
    fileprivate static let maxJSONDepth = limit("max-json-depth", "The deepest nesting of JSON.", \.maxJSONDepth)
    fileprivate static let maxVisitorPhotoBytes = Option(
        "max-visitor-photo-bytes", value: "N", "The largest photo from someone with no role.",
        default: "\(defaults.visitorLimits.maxPhotoBytes)")
    fileprivate static let maxVisitorPhotos = Option(
        "max-visitor-photos", value: "N", "The most photos in a report from someone with no role.",
        default: "\(defaults.visitorLimits.maxPhotosPerReport)")
    fileprivate static let maxVisitorDailyBytes = Option(
        "max-visitor-daily-bytes", value: "N",
        "What someone with no role may send in a day. An address gets four times this.",
        default: "\(defaults.visitorLimits.maxDailyBytes)")
    fileprivate static let maxRequests = Option(
        "max-requests", value: "N", "How many requests can be under way. Further ones are told to come back.",
        default: "\(defaults.maxRequests)")
    fileprivate static let maxMemoryBytes = Option(
        "max-memory-bytes", value: "N",
        "The memory for the server and its workers, if they should use less than the machine or container has.")
    fileprivate static let readTimeout = Option(
        "read-timeout", value: "SECONDS",
        "How long a request may take over one read of the database. Exports have no limit.",
        default: "\(defaults.readLimits.deadline.components.seconds)")
    fileprivate static let logFormat = Option(
        "log-format", value: "text|json", "How the log on standard error is written.",
        default: defaults.logFormat.rawValue)
    fileprivate static let idleTimeout = Option(
        "idle-timeout", value: "SECONDS", "How long a connection may stay silent.",
        default: "\(defaults.idleTimeout.components.seconds)")
    fileprivate static let tileURL = Option(
        "tile-url", value: "URL", "Where browsers get map tiles. Empty for none.", default: defaults.tileURL)
    fileprivate static let tilesFile = Option(
        "tiles", value: "FILE", "An MBTiles file of raster tiles, to serve instead.")
    fileprivate static let tileCacheBytes = Option(
        "tile-cache-bytes", value: "BYTES", "The disk space for copies of map layers' tiles.",
        default: String(defaults.tileCacheBytes))
    fileprivate static let tileAttribution = Option("tile-attribution", value: "TEXT", "The credit for those tiles.")
    fileprivate static let imageryURL = Option(
        "imagery-url", value: "URL", "Satellite tiles, which maps then offer beside the others.")
    fileprivate static let imageryAttribution = Option("imagery-attribution", value: "TEXT", "The credit for those.")
    fileprivate static let elementSetURLs = Option(
        "tle-url", value: "URL…", "Where to fetch element sets for the sky map twice a day. Part several with spaces.")
    fileprivate static let geocoderURL = Option(
        "geocoder-url", value: "URL", "A Nominatim server, for street addresses.")
    fileprivate static let timestampURL = Option(
        "timestamp-url", value: "URL", "An RFC 3161 authority, to confirm when photos had arrived.")
    fileprivate static let pushHosts = Option(
        "push-hosts", value: "HOST[:PORT],…", "Push services to allow beside those of the common browsers.")
    fileprivate static let pushContact = Option(
        "push-contact", value: "URL", "Where push services can reach you: a mailto: or https:// address.")
    fileprivate static let townsFile = Option(
        "towns-file", value: "FILE", "A GeoNames dump, for town names.", default: defaults.townsFile)
    fileprivate static let webFolder = Option(
        "web-folder", value: "DIR", "The bundled scripts and styles, if they are not beside the program.")

    private static func limit(_ name: String, _ summary: String, _ limit: KeyPath<Limits, Int>) -> Option {
        Option(name, value: "N", summary, default: "\(defaults.limits[keyPath: limit])")
    }
}

extension ServerOptions {
    init(_ given: Invocation) throws {
        self.init(dataFolder: "", imagingWorkerCommand: Trigpoint.imagingWorkerCommand)
        location = try given.storeLocation()
        logFormat = try given.value(.logFormat, mustBe: "text or json", Log.Format.init) ?? logFormat
        maxRequests = try given.number(.maxRequests, in: 1...4096) ?? maxRequests
        if let seconds = try given.number(.readTimeout, in: 1...3600) { readLimits.deadline = .seconds(seconds) }
        memoryLimit = min(try given.number(.maxMemoryBytes, in: 384_000_000...Int.max) ?? .max, memoryLimit)
        let address = try given.value(.listen, mustBe: "HOST:PORT, such as 0.0.0.0:8080 or [::1]:8080", hostAndPort)
        transport = try Transport(given)
        (host, port) = address ?? (transport == .localNetwork ? lanAddress : (host, port))
        publicURL = try given.address(.publicURL)
        if transport != .http, publicURL?.scheme?.lowercased() == "http" {
            throw given.usageError("--public-url must start with https:// when the server speaks HTTPS")
        }
        trustedProxies = try given.value(.trustedProxy, mustBe: "addresses such as 127.0.0.1,10.0.0.0/8", ranges) ?? []

        let sizes = 1...1_000_000_000_000
        limits.maxPhotoBytes = try given.number(.maxPhotoBytes, in: sizes) ?? limits.maxPhotoBytes
        limits.maxPhotoPixels = try given.number(.maxPhotoPixels, in: sizes) ?? limits.maxPhotoPixels
        limits.maxPhotosPerReport = try given.number(.maxPhotosPerReport, in: 1...10_000) ?? limits.maxPhotosPerReport
        limits.maxVideoBytes = try given.number(.maxVideoBytes, in: sizes) ?? limits.maxVideoBytes
        limits.maxVideoSeconds = try given.number(.maxVideoSeconds, in: 1...86_400) ?? limits.maxVideoSeconds
        limits.maxJSONBytes = try given.number(.maxJSONBytes, in: sizes) ?? limits.maxJSONBytes
        limits.maxJSONDepth = try given.number(.maxJSONDepth, in: 1...512) ?? limits.maxJSONDepth
        let visitors = visitorLimits
        visitorLimits.maxPhotoBytes = try given.number(.maxVisitorPhotoBytes, in: sizes) ?? visitors.maxPhotoBytes
        visitorLimits.maxPhotosPerReport =
            try given.number(.maxVisitorPhotos, in: 1...10_000) ?? visitors.maxPhotosPerReport
        visitorLimits.maxDailyBytes = try given.number(.maxVisitorDailyBytes, in: sizes) ?? visitors.maxDailyBytes
        idleTimeout = try given.number(.idleTimeout, in: 1...86_400).map { .seconds($0) } ?? idleTimeout

        tileURL = given[.tileURL] ?? tileURL
        (tilesFile, tileAttribution) = (given.text(.tilesFile), given[.tileAttribution])
        (imageryURL, imageryAttribution) = (given.text(.imageryURL), given.text(.imageryAttribution))
        tileCacheBytes = try given.number(.tileCacheBytes, in: 0...Int.max) ?? tileCacheBytes
        elementSetURLs =
            try given.value(.elementSetURLs, mustBe: "addresses that start with https:// or http://") { text in
                let urls = text.split(separator: " ").map(String.init)
                return urls.allSatisfy { $0.hasPrefix("https://") || $0.hasPrefix("http://") } ? urls : nil
            } ?? []
        geocoderURL = try given.value(.geocoderURL, mustBe: "an address that starts with https:// or http://") { url in
            url.hasPrefix("https://") || url.hasPrefix("http://") ? url.replacing(/(\/search)?\/?$/, with: "") : nil
        }
        timestampURL = try given.value(.timestampURL, mustBe: "an address that starts with https:// or http://") {
            url in
            url.hasPrefix("https://") || url.hasPrefix("http://") ? url : nil
        }
        pushHosts = given.text(.pushHosts)?.lowercased().split { $0 == "," || $0 == " " }.map(String.init) ?? []
        if given.text(.pushContact) != nil {
            pushContact = try given.value(.pushContact, mustBe: "a mailto: or https:// address in a public domain") {
                PushContact($0)
            }
        }
        townsFile = given[.townsFile] ?? townsFile
        webFolder = given[.webFolder]
        recognition = (Trigpoint.recognitionWorkerCommand, try given.modelFolder())
        mail = try given.mailOptions(publicHost: publicURL?.host)
    }
}

extension ServerOptions.Transport {
    fileprivate init(_ given: Invocation) throws {
        let variable = try given.value(.lan, mustBe: "true or false") { $0.isEmpty ? false : Bool($0) }
        let isLocal = given.isSet(.lan) || variable == true
        switch (isLocal, given.text(.tlsCertificate), given.text(.tlsKey)) {
        case (false, nil, nil): self = .http
        case (true, nil, nil): self = .localNetwork
        case (false, let certificate?, let key?): self = .https(certificateFile: certificate, keyFile: key)
        case (false, _, _): throw given.usageError("give --tls-cert and --tls-key together")
        case (true, _, _): throw given.usageError("--lan makes its own certificate; leave out --tls-cert and --tls-key")
        }
    }
}

private func ranges(_ text: String) -> [IPRange]? {
    let ranges = text.split(separator: ",").map { IPRange($0.trimmingCharacters(in: .whitespaces)) }
    return ranges.contains(nil) ? nil : ranges.compactMap(\.self)
}

private func hostAndPort(_ text: String) -> (String, UInt16)? {
    guard let colon = text.lastIndex(of: ":"), let port = UInt16(text[colon...].dropFirst()) else { return nil }
    let name = text[..<colon]
    let isBracketed = name.hasPrefix("[") && name.hasSuffix("]")
    let host = isBracketed ? name.dropFirst().dropLast() : name
    return !host.isEmpty && host.contains(":") == isBracketed ? (String(host), port) : nil
}
