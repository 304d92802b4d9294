import Cryptography
import TrigpointAPI

extension Photo {
    var digest: SHA256Digest? { sha256.flatMap { SHA256Digest($0) } }
}
