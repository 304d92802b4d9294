import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct ImportTests {
    private static let clean = """
        id,latitude,longitude,title,time,depth,size
        7,42.5,-20.25,Café €,2024-03-04T10:30:00Z,1.5,small
        8,-1.125,3,"Tyres; two",2024-03-25T00:00:00Z,2,
        """
    private static let variants: [Data?] = [
        "Litter in 2024;;\r\n\r\nID;LAT;LNG;Title;Created At;Depth;SIZE\r\n7;42,5;-20,25;Café €;04.03.2024 10:30;1,5;Small\r\n;;\r\n8;-1,125;3,0;\"Tyres; two\";25.03.2024;2;\r\n"
            .data(using: .windowsCP1252),
        "Id\tLat\tLon\tTitle\tDate\tTime\tDepth\tSize\n7\t42°30'N\t20°15'00\"W\t Café € \t03/04/2024\t10:30 AM\t1.50\tSMALL\n8\t1°7'30\"S\t3 E\tTyres; two\t03/25/2024\t\t2\t\n"
            .data(using: .utf16),
        Data(
            """
            \u{FEFF}{"type":"FeatureCollection","features":[
            {"type":"Feature","id":7,"geometry":{"type":"Point","coordinates":[-20.25,42.5]},
             "properties":{"title":"Café €","created_at":"2024-03-04T11:30:00+01:00","depth":1.5,"size":"small"}},
            {"type":"Feature","geometry":{"type":"Point","coordinates":[3,-1.125]},
             "properties":{"id":"8","title":"Tyres; two","created_at":"2024-03-25","depth":2,"size":null}}]}
            """.utf8),
    ]

    @Test func otherEncodingsAndLocalesImportAsTheSameReports() async throws {
        try await Site.litter { site in
            let dry = try await site.owner.import(Self.clean, ImportOptions(isDryRun: true))
            #expect(
                dry.added == 2
                    && dry.columns.map(\.target) == [
                        "id", "latitude", "longitude", "title", "created_at", "field.depth", "field.size",
                    ])
            #expect(try await site.owner.reports().isEmpty)
            #expect(try await site.owner.import(Self.clean).added == 2)
            let report = try #require(await site.owner.reports("q=cafe&field.depth.min=1").first)
            #expect(report.fields == ["id": .text("7"), "depth": .number(1.5), "size": .text("small")])
            #expect(
                report.position == Coordinate(latitude: 42.5, longitude: -20.25)
                    && "\(report.createdAt)" == "2024-03-04T10:30:00.000Z")
            #expect(try await site.server.stranger.feed("latitude=42&longitude=-20").features.count == 2)

            try await site.owner.call("DELETE", report.path)
            for (file, encoding) in zip(Self.variants + [Data(Self.clean.utf8)], ["cp1252", "UTF-16", nil, nil]) {
                if encoding != nil { #expect(try await site.owner.import(#require(file)).needs == "encoding") }
                let outcome = try await site.owner.import(#require(file), ImportOptions(encoding: encoding))
                #expect((outcome.added, outcome.known, outcome.badRowCount) == (0, 2, 0), "\(outcome)")
            }
            #expect(try await site.owner.reports().count == 1)
        }
    }

    @Test func thousandsSeparatorsAreReadOnlyInNumbersWithDecimals() async throws {
        try await Site.litter { site in
            try await site.owner.import("lat;lon;a;b;c;d\n1,5;2;1.200,25;1 200,5;1.200;2,5 m")
            let fields = try await site.owner.reports().first?.fields
            #expect(fields == ["a": .number(1200.25), "b": .number(1200.5), "c": .text("1.200"), "d": .text("2,5 m")])
        }
    }

    @Test func badRowsAreListedAndTheRestIsImported() async throws {
        try await Site.litter { site in
            let outcome = try await site.owner.import(
                """
                id,lat,lon,status,time,description
                1,42,20,REFERRED,,"two
                lines"
                1,42,21,Cleaned,,
                1,42,21,Cleaned,,
                ,42,22,,,
                ,42,22,,,
                2,95,20,,,
                3,42,,,,
                4,42,5,20,5,,,x
                5,42,20,,2999-01-01,
                Total,42,20,,,
                """)
            #expect(
                outcome.badRows == [
                    "Line 8: lat “95” must be from -90 to 90 degrees on WGS 84.", "Line 9 has no longitude.",
                    "Line 10 has more cells than there are headings. Look for a separator inside a value.",
                    "Line 11: time “2999-01-01” is in the future.", "Line 12 is a row of totals.",
                ])
            #expect([outcome.added, outcome.known] == [4, 1] && outcome.warnings.count == 3)
            #expect(outcome.warnings.last == "Lines 2, 5 and 1 more share the id “1”, but differ. Each is imported.")
            #expect(try await site.owner.reports("field.status=referred").map(\.status) == ["open"])
            #expect(try await site.owner.reports("status=cleaned").map(\.fields) == [["id": .text("1")]])

            let features = [
                #"{"type":"Point","coordinates":[1,2]}"#, #"{"type":"Point","coordinates":[500000,4000000]}"#,
                #"{"type":"LineString","coordinates":[[1,2],[3,4]]}"#, "null",
            ]
            .map { #"{"type":"Feature","geometry":\#($0),"properties":{}}"# }
            let geo = try await site.owner.import(
                #"{"type":"FeatureCollection","features":[\#(features.joined(separator: ","))]}"#)
            #expect(
                geo.added == 1
                    && geo.badRows.map { $0.prefix(16) } == [
                        "Feature 2 has lo", "Feature 3 is not", "Feature 4 has no",
                    ])
        }
    }

    @Test func anAmbiguousFileIsRefusedUntilOptionsResolveIt() async throws {
        try await Site.litter { site in
            try await site.edit(ProjectEdit(timeZone: "Europe/Belgrade"))
            let refusals = [
                "lat,lon,date\n1,2,03/04/2024": "Line 2: “03/04/2024” can be read with the day or with the month first",
                "lat,lon,date\n1,2,03/04/2024\n1,2,13/04/2024\n1,2,04/13/2024": "go both ways",
                "lat,latitude,lon\n1,2,3": "Both “lat” and “latitude”",
                "north,east\n1,2": "no headings for a latitude", "lat,lon\n1,2\n3,\"4": "Line 3 opens a quotation mark",
                "lat,lon\n": "no rows",
            ]
            for (file, cause) in refusals {
                #expect(try await site.owner.import(file).failure?.contains(cause) == true, "\(file)")
            }
            #expect(
                try await site.owner.import("lat,lon\n1,2", ImportOptions(columns: ["when": "title"])).failure
                    == "The file has no column “when”.")
            #expect(try await site.owner.reports().isEmpty)

            let options = ImportOptions(
                columns: ["North": "latitude", "east": "longitude", "type": "field.kind", "phone": "ignore"],
                dateOrder: "dmy")
            try await site.owner.import(
                "north,east,date,type,phone,zip\n1,2,03/04/2024 12:00,Dog Mess,555,007", options)
            let report = try #require(await site.owner.reports().first)
            #expect(
                report.fields == ["kind": .text("dog mess"), "zip": .text("007")]
                    && "\(report.createdAt)" == "2024-04-03T10:00:00.000Z")

            try await site.edit(ProjectEdit(timeZone: "Asia/Tokyo"))
            let again = try await site.owner.import(
                "north,east,date,type,phone,zip\n1,2,03/04/2024 12:00,Dog Mess,555,007", options)
            let odd = try await site.owner.import("lat,lon,date,closed_at\n0,0,,\n1,2,2024-05-01,2024-04-01")
            #expect((again.added, again.changed) == (0, 1))
            #expect(
                odd.badRows == ["Line 2 has no position."]
                    && odd.warnings.first?.hasPrefix("In 1 row, the clean-up date") == true)
            #expect(try await site.owner.reports("field.closed_at=2024-04-01").map(\.cleanedAt) == [nil])
        }
    }

    /// Importing a file again must add nothing, even if an earlier release imported it first.
    @Test func theIdsOfImportedReportsNeverChange() async throws {
        try await Site.litter { site in
            try await site.store.write { db, _ in try db.run("UPDATE projects SET import_salt = 'salt'") }
            try await site.owner.import(Self.clean)
            let ids = try await site.owner.reports().map(\.id.description)
            #expect(ids == ["6600be80-d08f-8b29-870a-06e0131e7503", "65e5a2a8-1149-8821-ac5f-377152691f65"])
        }
    }
}
