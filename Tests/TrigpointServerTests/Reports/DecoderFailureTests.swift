import Cryptography
import Foundation
import TestServer
import Testing
import TrigpointAPI
import TrigpointServices

@Suite(.serialized) struct DecoderFailureTests {
    /// Wraps the real imaging workers in a script that runs the shell command `fault` when a request contains `text`.
    private func workers(at text: String, run fault: String) -> (inout ServerOptions) -> Void {
        let script = #"""
            while read -r request; do
                case "$request" in *"$1"*) \#(fault) ;; esac
                [ -n "$COPROC_PID" ] || coproc "$0"
                printf '%s\n' "$request" >&"${COPROC[1]}"
                read -r reply <&"${COPROC[0]}" && printf '%s\n' "$reply" >&0
            done
            """#
        return {
            $0.imagingWorkerCommand =
                ["bash", "--norc", "-c", script] + $0.imagingWorkerCommand + [text, $0.dataFolder]
        }
    }

    @Test(arguments: [("kill -KILL $$", "crashed"), ("read -r never", "too long")])
    func aPictureThatBreaksItsDecoderFailsAlone(fault: String, cause: String) async throws {
        let bad = try photo(1)
        try await Site.with { options in
            workers(at: SHA256Digest(of: bad).description, run: fault)(&options)
            if cause == "too long" { options.renderTimeout = .seconds(15) }
        } body: { site in
            let photos = try await site.owner.submit(nil, [bad, photo(2), photo(3), photo(4)]).photos
            let refusal = try await site.owner.get(photos[0].previewURL)
            #expect(refusal.outcome == "422 picture_unreadable" && refusal.text.contains(cause))
            try await waitUntil { try await site.server.files(in: "pictures").count == 6 }
            #expect(try await site.owner.get(photos[0].originalURL ?? "").body == bad)

            try await waitUntil {
                site.server.advanceClock(by: .seconds(1))
                return try await site.count("jobs") == 0
            }
            #expect(site.server.log.count { $0.contains("render_pictures") } <= 1)
        }
    }

    @Test func aCrashWhileReadingHeadersRefusesThePhoto() async throws {
        try await Site.with(workers(at: "maxPixels", run: "kill -KILL $$")) { site in
            let reply = try await site.owner.post(nil, [photo()])
            #expect(reply.outcome == "422 picture_unreadable")
            #expect(try await site.owner.reports().isEmpty)
            #expect(try await site.server.files(in: "originals").isEmpty)
        }
    }

    @Test func theReceiptDoesNotWaitForPicturesButARequestForOneDoes() async throws {
        try await Site.with(workers(at: "thumbnail", run: #"until [ -e "$2/go" ]; do sleep 0.02; done"#)) { site in
            let photo = try await site.owner.submit().photos[0]
            async let early = site.owner.get(photo.thumbnailURL)
            try await Task.sleep(for: .milliseconds(200))
            #expect(try await site.server.files(in: "pictures").isEmpty)
            try Data().write(to: URL(filePath: site.server.options.dataFolder + "/go"))
            let reply = try await early
            #expect(try JPEGHeader(reply.body).width == 64)
        }
    }

    @Test func picturesPendingAtShutdownAreRenderedAfterTheRestart() async throws {
        try await Site.with(workers(at: "thumbnail", run: "read -r never")) { site in
            try await site.owner.submit()
            try await waitUntil { try await site.count("jobs WHERE attempts = 1") == 1 }
            try await site.server.restarted {
                $0.imagingWorkerCommand = [TestServer.productsFolder.appending(path: "ImagingWorkerHost").path]
            } body: { server in
                try await site.finishJobs()
                #expect(try await server.files(in: "pictures").count == 2)
            }
        }
    }
}
