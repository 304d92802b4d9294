import TestRandom
import Testing
import WebPush

struct PushReceiverTests {
    private func receiver() throws -> PushReceiver {
        try #require(PushReceiver(p256dh: Browser.p256dh, auth: Browser.auth))
    }

    /// `encrypt` picks its own key and salt, so the example can only check the browser that the other tests trust.
    @Test func theBrowserReadsTheExampleOfRFC8291() throws {
        var body = decoded(
            "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6Tlz"
                + "AC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN")
        let message = Array("When I grow up, I want to be a watermelon".utf8)
        #expect(try Browser.decrypt(body) == message)
        body[100] ^= 1
        #expect(try Browser.decrypt(body) == nil)
    }

    @Test(arguments: [0, 1, 15, 16, 17, PushReceiver.maxMessageBytes])
    func theBrowserReadsWhatWasEncrypted(count: Int) throws {
        var random = SeededRandom(seed: 1)
        let message = random.bytes(count)
        let body = try receiver().encrypt(message)
        #expect(try Browser.decrypt(body) == message)
    }

    @Test func theLongestMessageFillsWhatServicesMustAccept() throws {
        let (browser, longest) = (try receiver(), [UInt8](repeating: 0, count: PushReceiver.maxMessageBytes))
        #expect(try browser.encrypt(longest).count == 4096)
        #expect(throws: PushReceiver.EncryptionFailure.self) { try browser.encrypt(longest + [0]) }
    }

    @Test func eachMessageHasItsOwnSaltAndKey() throws {
        let browser = try receiver()
        let (first, second) = (try browser.encrypt([1]), try browser.encrypt([1]))
        #expect(first[0..<16] != second[0..<16])
        #expect(first[21..<86] != second[21..<86])
    }

    @Test func keysMayBePaddedButNotMalformed() {
        let (key, auth) = (Browser.p256dh, Browser.auth)
        #expect(PushReceiver(p256dh: key + "=", auth: auth + "==") != nil)
        let offTheCurve = "BD" + String(key.dropFirst(2))
        for bad in ["", "*", String(key.dropLast(3)), key + "A", offTheCurve] {
            #expect(PushReceiver(p256dh: bad, auth: auth) == nil, "\(bad)")
        }
        for bad in ["", "*", String(auth.dropLast(2)), auth + "A"] {
            #expect(PushReceiver(p256dh: key, auth: bad) == nil, "\(bad)")
        }
    }

    @Test func aDamagedKeyIsRefusedOrStillTheSameKey() throws {
        var (random, accepted) = (SeededRandom(seed: 2), 0)
        let message: [UInt8] = [1, 2, 3]
        for _ in 0..<1000 {
            let key = String(
                decoding: random.mutated(Array(Browser.p256dh.utf8), with: ["=", "-", "é"]), as: UTF8.self)
            guard let body = try PushReceiver(p256dh: key, auth: Browser.auth)?.encrypt(message) else { continue }
            #expect(try Browser.decrypt(body) == message)
            accepted += 1
        }
        #expect(accepted > 0)
    }
}
