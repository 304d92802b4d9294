import TestRandom
import Testing

@testable import S3

struct CredentialsTests {
    private let file = """
        [default]
        aws_access_key_id = other
        aws_secret_access_key = other

        [photos]
        # aws_access_key_id = old
        aws_access_key_id = KEY
        aws_secret_access_key = a/b+c
        aws_session_token = token==

        [empty]
        """
    private let key = Credentials(keyID: "KEY", secret: "a/b+c", sessionToken: "token==")

    @Test func aProfileIsReadAsPeopleSaveIt() {
        let files = [
            file, "\u{FEFF}" + file.replacing("\n", with: " \r\n"), file.replacing(" = ", with: "="),
            file.replacing("aws_", with: "AWS_"), file.replacing("KEY", with: "KEY # of May"),
            file.replacing("KEY", with: "\"KEY\""),
        ]
        for text in files { #expect(Credentials(file: text, profile: "photos") == key) }
        #expect(Credentials(file: file, profile: "default")?.sessionToken == nil)
        for profile in ["empty", "photo"] { #expect(Credentials(file: file, profile: profile) == nil) }
    }

    @Test func damageGivesNoKeyOrOneThatIsSafeInAHeader() {
        var (random, count) = (SeededRandom(seed: 1), 0)
        for _ in 0..<2000 {
            let bytes = random.mutated(Array(file.utf8), with: ["\r", "\n", "[", "]", "=", "\0", "é"])
            guard let read = Credentials(file: String(decoding: bytes, as: UTF8.self), profile: "photos") else {
                continue
            }
            for value in [read.keyID, read.secret, read.sessionToken ?? "x"] {
                #expect(!value.isEmpty && value.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F })
            }
            count += 1
        }
        #expect(count > 200)
    }
}
