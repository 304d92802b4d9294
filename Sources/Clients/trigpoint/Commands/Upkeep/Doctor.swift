import CommandLineSupport
import Foundation
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Command {
    static let doctor = Command(
        "doctor",
        "Tries the disk, the store, the decoders, the models, the clock, mail, the public URL and the proxy. It takes the options of serve.",
        options: Option.serving, example: "trigpoint doctor --data ./data --public-url https://photos.example.org"
    ) { invocation in
        var failures = 0
        await Doctor(try ServerOptions(invocation)).runChecks { finding in
            let columns = [(finding.verdict.rawValue, 9), (finding.subject, 12)].map {
                $0.padding(toLength: $1, withPad: " ", startingAt: 0)
            }
            Terminal.result(columns.joined() + finding.detail.printable)
            if finding.verdict == .failed { failures += 1 }
        }
        guard failures == 0 else { throw Failure("\(failures.counting("check")) failed") }
    }
}
