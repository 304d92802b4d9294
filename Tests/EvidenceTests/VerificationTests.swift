import Certificates
import Cryptography
import Evidence
import Foundation
import SystemSupport
import TestRandom
import Testing

// The names are spelt out as in docs/formats.md, because auditors' scripts rely on them.
private let original = "photos/1/original.jpg"
private let facts = "photos/1/photo.json"
private let record = "photos/1/record.json"
private let signature = "photos/1/record.sig"
private let deviceKey = "photos/1/device-key.der"

private func encoded(_ text: String) -> [UInt8] { Array(text.utf8) }

/// The unsealed files of a bundle with one photo, which a device signed.
private func contents(status: String = "valid") throws -> Files {
    let (device, photo) = (try PrivateKey(), encoded("the photo"))
    let signed = encoded(#"{"sha256":"\#(SHA256Digest(of: photo))"}"#)
    let (key, proof) = (try device.publicKey(), try device.signature(ofSHA256: SHA256Digest(of: signed).bytes))
    return [
        "bundle.json": encoded(#"{"version":1}"#), "history.jsonl": encoded("{}\n"), original: photo, record: signed,
        facts: encoded(#"{"signature":{"status":"\#(status)"}}"#), signature: proof, deviceKey: key,
    ]
}

struct VerificationTests {
    private let bench: Bench

    init() throws { bench = try Bench() }

    @Test func aGoodBundleIsIntactEvenWhenRepackedInAFolder() async throws {
        let files = try await bench.sealed(contents())
        let fingerprint = SHA256Digest(of: try PrivateKey(pem: bench.serverKey).publicKey())
        for folder in ["", "export/"] {
            var moved = Files()
            for (name, bytes) in files { moved[folder + name] = bytes }
            let result = try await bench.verify(moved)
            #expect(result.isIntact && result.isSealed)
            #expect(result.fingerprint == fingerprint)
            #expect(result.fileCount == 7)
            #expect(result.photos.first?.file == original)
            #expect(result.signatures == ["valid"])
        }
    }

    @Test func theManifestIsWhatSha256sumPrintsAndShowsDamageInTheStore() async throws {
        // The hash of "abc" in FIPS 180.
        let hash = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
        let (good, damaged) = (try bench.file(encoded("abc")), try bench.file(encoded("abd")))
        let path = try await bench.bundle { writer in
            try await writer.add("whole", encoded("abc"))
            try await writer.add("streamed") { append in
                try await append(encoded("a"))
                try await append(encoded("bc"))
            }
            try await writer.add("copied", copying: good, knownHash: SHA256Digest(of: "abc"))
            try await writer.add("damaged", copying: damaged, knownHash: SHA256Digest(of: "abc"))
        }
        let (files, result) = (try bench.unpacked(path), try Verification(bundleAt: path))
        let manifest = encoded("\(hash)  whole\n\(hash)  streamed\n\(hash)  copied\n\(hash)  damaged\n")
        #expect(files["manifest.sha256"] == manifest)
        #expect(result.isSealed)
        #expect(result.complaints == ["altered damaged"])
    }

    @Test func alteredRemovedAndAddedFilesAreNamed() async throws {
        var files = try await bench.sealed(contents())
        files["bundle.json"] = encoded("{}")
        files["history.jsonl"] = nil
        files["notes.txt"] = encoded("new")
        let result = try await bench.verify(files)
        #expect(result.complaints == ["altered bundle.json", "removed history.jsonl", "added notes.txt"])
        #expect(result.isSealed && !result.isIntact)
    }

    @Test func aFileThatOccursTwiceOrCannotBeUnpackedIsAltered() async throws {
        let files = try await bench.sealed(contents())
        let twice = try await bench.zipped(files, [original: encoded("the photo")])
        var damaged = try await bench.zipped(files)
        damaged.replace(encoded("the photo"), with: encoded("the other"))
        for bytes in [twice, damaged] {
            let result = try bench.verify(zip: bytes)
            #expect(result.complaints == ["altered \(original)"])
        }
    }

    @Test(arguments: ["manifest.sig", "server-key.der"])
    func theSealNeedsItsOwnSignatureAndKey(name: String) async throws {
        var files = try await bench.sealed(contents())
        let others = try await Bench().sealed(contents())
        files[name] = others[name]
        let swapped = try await bench.verify(files)
        #expect(!swapped.isSealed && !swapped.isIntact)
        files[name] = nil
        let removed = try await bench.verify(files)
        #expect(!removed.isSealed)
        #expect(removed.complaints == ["removed \(name)"])
    }

    @Test func aManifestRewrittenToFitBreaksTheSeal() async throws {
        var changed = try contents()
        var files = try await bench.sealed(changed)
        changed["history.jsonl"] = nil
        let resealed = try await bench.sealed(changed)
        files["history.jsonl"] = nil
        files["manifest.sha256"] = resealed["manifest.sha256"]
        let result = try await bench.verify(files)
        #expect(result.complaints == [])
        #expect(!result.isSealed && !result.isIntact)
    }

    /// The change comes before the seal, so only the device's signature can show it.
    @Test(arguments: [original, record, signature, deviceKey])
    func aChangeToWhatADeviceSignedIsInvalid(name: String) async throws {
        var files = try contents()
        files[name, default: []].append(32)
        let result = try await bench.verify(bench.sealed(files))
        #expect(result.signatures == ["invalid"])
        #expect(result.isSealed && result.faults.isEmpty && !result.isIntact)
    }

    @Test(arguments: ["unrecognised", "revoked"])
    func aCorrectSignatureKeepsItsStatusOnArrival(status: String) async throws {
        let result = try await bench.verify(bench.sealed(contents(status: status)))
        #expect(result.signatures == [status])
        #expect(result.isIntact)
    }

    @Test(arguments: [("unsigned", "unsigned"), ("valid", "invalid")])
    func aSignatureMayBeMissingOnlyIfThereNeverWasOne(status: String, expected: String) async throws {
        var files = try contents(status: status)
        for name in [record, signature, deviceKey] { files[name] = nil }
        let result = try await bench.verify(bench.sealed(files))
        let isAllowed = expected == "unsigned"
        #expect(result.signatures == [expected])
        #expect(result.isIntact == isAllowed)
    }

    @Test func whatCannotBeCheckedSaysWhy() async throws {
        let later = try await bench.zipped(bench.sealed(["bundle.json": encoded(#"{"version":2}"#)]))
        let unsealed = try await bench.zipped(contents())
        let cases: [([UInt8], String)] = [
            (later, "later format"), (unsealed, "no manifest.sha256"), (Array(later.dropLast(30)), "not a whole ZIP"),
        ]
        for (bytes, reason) in cases {
            let error = #expect(throws: Verification.Unreadable.self) { try bench.verify(zip: bytes) }
            let message = error?.description ?? ""
            #expect(message.contains(reason))
        }
    }

    @Test func noChangeToAnyFileGoesUnnoticed() async throws {
        var random = SeededRandom(seed: 1)
        let files = try await bench.sealed(contents())
        for _ in 0..<200 {
            let name = random.pick(files.keys.sorted())
            var changed = files
            changed[name] = random.mutated(files[name, default: []], with: ["\n", "  ", "\"", "0"])
            let result = try await bench.verify(changed)
            let isUnchanged = changed == files
            #expect(result.isIntact == isUnchanged, "\(name)")
        }
    }
}
