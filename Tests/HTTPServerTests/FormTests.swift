import Foundation
import HTTPBody
import HTTPServer
import TestRandom
import TestServer
import Testing

@Suite(.serialized) struct FormTests {
    private struct Part: Codable, Equatable {
        var name: String
        var fileName: String?
        var content = Data()
    }

    private static let multipart = "multipart/form-data; boundary=edge"
    private static let urlEncoded = "application/x-www-form-urlencoded"

    @Sendable private func listParts(of request: Request) async throws -> Response {
        var parts: [Part] = []
        while let piece = try await request.body.nextFormPiece() {
            switch piece {
            case .part(let name, let fileName): parts.append(Part(name: name, fileName: fileName))
            case .bytes(let bytes): parts[parts.count - 1].content += bytes
            }
        }
        return Response(body: .data(try JSONEncoder().encode(parts)))
    }

    private func encoded(_ parts: [Part]) -> [UInt8] {
        parts.flatMap { part -> [UInt8] in
            let file = part.fileName.map { "; filename=\"\($0)\"" } ?? ""
            let head = "--edge\r\nContent-Disposition: form-data; name=\"\(part.name)\"\(file)\r\n\r\n"
            return Array(head.utf8) + Array(part.content) + [13, 10]
        } + Array("--edge--\r\n".utf8)
    }

    @Test func aMultipartFormReadsTheSameWhereverItIsSplit() async throws {
        try await withServer(listParts) { port, _ in
            var random = SeededRandom(seed: 2)
            let connection = try RawConnection(port: port)
            let nearBoundaries = ["", "", "\r", "\r\n", "\r\n--", "\r\n--edg", "--edge", "text"].map { Array($0.utf8) }
            for round in 0..<200 {
                let parts = (0...random.integer(in: 0...3)).map { _ in
                    let noise = random.bytes(random.pick([0, 0, 30, round < 10 ? 150_000 : 300]))
                    return Part(
                        name: "photo", fileName: random.pick([nil, "é 中.jpg"]),
                        content: Data(noise + random.pick(nearBoundaries)))
                }
                let body = encoded(parts)
                let cuts = ([0, body.count] + (0..<round % 40).map { _ in random.integer(in: 0...body.count) }).sorted()
                let chunks = zip(cuts, cuts.dropFirst()).map { body[$0..<$1] }
                let reply = try #require(await connection.post(chunks: chunks, type: Self.multipart))
                #expect((try? JSONDecoder().decode([Part].self, from: Data(reply.body))) == parts, "round \(round)")
            }
        }
    }

    @Test func anEmptyPartIsNotMergedWithTheNextOfTheSameName() async throws {
        try await withServer(listParts) { port, _ in
            let parts = ["", "first", "", "", "second", ""].map { Part(name: "photo", content: Data($0.utf8)) }
            let (connection, body) = (try RawConnection(port: port), encoded(parts))
            for cut in body.indices {
                let reply = try #require(
                    await connection.post(chunks: [body[..<cut], body[cut...]], type: Self.multipart))
                #expect((try? JSONDecoder().decode([Part].self, from: Data(reply.body))) == parts, "cut at \(cut)")
            }
        }
    }

    @Test func aTruncatedMultipartFormIsRefused() async throws {
        try await withServer(listParts) { port, _ in
            let body = encoded([
                Part(name: "a", content: Data("first".utf8)), Part(name: "b", content: Data("second".utf8)),
            ])
            for length in 1..<body.count - "--\r\n".utf8.count {
                let reply = try await RawConnection(port: port).post(chunks: [body[..<length]], type: Self.multipart)
                #expect(reply?.text == "malformedForm", "\(length) of \(body.count) bytes")
            }
        }
    }

    /// .NET's MultipartFormDataContent quotes names only where it must, and other clients add a charset.
    @Test(
        arguments: [
            ("name=photo", nil), ("name=photo; filename=a.jpg", "a.jpg"), (#"NAME = "photo" ;filename="""#, ""),
            (#"filename="a; name=b"; name=photo"#, "a; name=b"), (#"name=photo; filename="a\"b\c\""#, #"a"b\c\"#),
            ("name=photo; filename*=UTF-8''%C3%A9.jpg; filename=e.jpg", "é.jpg"),
        ] as [(String, String?)])
    func parametersMayBeSpeltInAnyLegalWay(parameters: String, fileName: String?) async throws {
        try await withServer(listParts) { port, _ in
            let body = "preamble\r\n--edge \r\ncontent-disposition:form-data; \(parameters)\r\n\r\nx\r\n--edge--"
            for type in [Self.multipart + "; charset=UTF-8", #"Multipart/Form-Data; charset=UTF-8; boundary="edge""#] {
                let reply = try #require(
                    await RawConnection(port: port).post(chunks: body.utf8.map { [$0] }, type: type))
                let read = try? JSONDecoder().decode([Part].self, from: Data(reply.body))
                #expect(read == [Part(name: "photo", fileName: fileName, content: Data("x".utf8))])
            }
        }
    }

    @Test func aDamagedFormGetsTheSameAnswerWhereverItIsSplit() async throws {
        try await withServer(listParts) { port, _ in
            var random = SeededRandom(seed: 3)
            let whole = encoded([Part(name: "a", content: Data("first".utf8)), Part(name: "b", fileName: "b.jpg")])
            let words = ["\r\n", "--edge", "\"", ";", "\r\nContent-Type: multipart/mixed; boundary=edge\r\n"]
            for round in 0..<300 {
                let body = random.mutated(whole, with: words)
                var answers: [[Part]?] = []
                for chunks in [[body], random.pieces(of: body)] {
                    let reply = try #require(
                        await RawConnection(port: port).post(chunks: chunks.map { $0[...] }, type: Self.multipart))
                    answers.append(try? JSONDecoder().decode([Part].self, from: Data(reply.body)))
                }
                #expect(answers[0] == answers[1], "round \(round)")
            }
        }
    }

    @Test(arguments: [
        ("text/plain", "a=b"), ("multipart/form-data", "--edge--\r\n"), (multipart, "no boundary anywhere"),
        (multipart, "--edge\r\n\r\nnameless\r\n--edge--\r\n"),
        (multipart, "--edge\r\nContent-Type: multipart/mixed\r\n\r\nnested\r\n--edge--\r\n"),
    ])
    func refusesAMalformedForm(type: String, body: String) async throws {
        try await withServer(listParts) { port, _ in
            let reply = try await RawConnection(port: port).post(chunks: [Array(body.utf8)[...]], type: type)
            #expect(reply?.text == "malformedForm")
        }
    }

    @Test(
        arguments: [
            ("a=1&b=2", ["a": "1", "b": "2"]), ("a=&b=2", ["a": "", "b": "2"]), ("a=1&b=", ["a": "1", "b": ""]),
            ("a=", ["a": ""]), ("a=&b=&c=", ["a": "", "b": "", "c": ""]), ("a=1&a=2", ["a": "2"]), ("", [:]),
            ("a+b=c+d%2B%26%3D%25", ["a b": "c d+&=%"]), ("%C3%A9=%E4%B8%AD%0D%0A&raw=é", ["é": "中\r\n", "raw": "é"]),
        ] as [(String, [String: String])])
    func aURLEncodedFormReadsTheSameWhereverItIsSplit(text: String, fields: [String: String]) async throws {
        try await withServer { request in
            Response(body: .data(try JSONEncoder().encode(await request.body.collectForm(upTo: 1000))))
        } body: { port, _ in
            let (connection, body) = (try RawConnection(port: port), Array(text.utf8))
            let splits = (0...body.count).map { [body[..<$0], body[$0...]] } + [body.map { [$0] }]
            for chunks in splits {
                let reply = try #require(await connection.post(chunks: chunks, type: Self.urlEncoded))
                let read = try? JSONDecoder().decode([String: String].self, from: Data(reply.body))
                #expect(read == fields, "in pieces of \(chunks.map(\.count))")
            }
        }
    }
}
