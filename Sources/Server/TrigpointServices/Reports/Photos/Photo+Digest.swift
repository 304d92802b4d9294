import Cryptography
import TrigpointAPI

extension Photo {
    package var digest: SHA256Digest? { sha256.flatMap { SHA256Digest($0) } }
}
