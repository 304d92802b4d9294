import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations

/// Other programs' exports, whose columns are recognised by their words and their values.
struct ImportColumnTests {
    /// Each file has one report at 52.5, 5.25 from 2025-05-06 08:15 UTC, in a project two hours ahead.
    private static let files: [(file: String, targets: String)] = [
        (
            "Unique Key,Created Date,Closed Date,Due Date,State,X Coordinate (State Plane),Y Coordinate (State Plane),Latitude,Longitude,Location\n"
                + #"41,05/06/2025 10:15:00 AM,05/16/2025 09:00:00 AM,05/20/2025,NY,990000,200000,52.5,5.25,"(52.5, 5.25)""#,
            "id created_at cleaned_at - - - - latitude longitude -"
        ),
        (
            "SubmissionDate,site-place-Latitude,site-place-Longitude,site-place-Altitude,near,far,meta-instanceID,KEY\n"
                + "2025-05-06T08:15:00.000Z,52.5,5.25,3,a.jpg,b.JPG,uuid:1,uuid:1",
            "created_at latitude longitude - photo photo id -"
        ),
        (
            "Spot;_Spot_latitude;_Spot_longitude;_uuid;_submission_time\n52.5 5.25 0 4;52.5;5.25;a-1;2025-05-06 08:15:00",
            "- latitude longitude id created_at"
        ),
        (
            "ec5_uuid,created_at,uploaded_at,lat_3_Here,long_3_Here\nx,2025-05-06T08:15:00Z,2025-05-07T08:15:00Z,52.5,5.25",
            "id created_at - latitude longitude"
        ),
        (
            "service_request_id,status_notes,service_name,requested_datetime,updated_datetime,lat,long\n"
                + "9,Sent on,Building waste,2025-05-06T10:15:00+02:00,2025-05-07T10:15:00+02:00,52.5,5.25",
            "id - field.kind created_at - latitude longitude"
        ),
        ("WKT,fid,observed\n\"POINT Z (5.25 52.5 0)\",1,2025/05/06 10:15:00", "position id created_at"),
        (
            "Nr.;Betreff;Datum der Sichtung;Uhrzeit;Breite;Länge\n2;Sofa;06.05.2025;10.15;52,50000;5,25000",
            "id title created_at time_of_day latitude longitude"
        ),
        ("Titre;Date de création;Coordonnées\nCanapé;6 mai 2025 10:15;52.5, 5.25", "title created_at position"),
        (
            "Título;Descripción;Fecha;Hora;Latitud;Longitud\nSofá;Viejo;2025-05-06;10:15;52,5;5,25",
            "title description created_at time_of_day latitude longitude"
        ),
        (
            "Tytuł;Data zgłoszenia;Szerokość geograficzna;Długość geograficzna\nKanapa;2025-05-06 10:15;52,5;5,25",
            "title created_at latitude longitude"
        ),
        (
            "ObjectID,GlobalID,CreationDate,subject,case_title,x,y\n7,a,2025-05-06 08:15:00,Public Works,Sofa,5.25,52.5",
            "id - created_at - title longitude latitude"
        ),
        ("Exported 2025\n\n,start_time,\"lon, lat\"\n0,2025-05-06 10:15,\"5.25, 52.5\"", "- created_at position"),
        ("date,lat,lon\t\n\u{200E}2025-05-06 10:15,52.5\u{200B},\"-354.75\"\t", "created_at latitude longitude"),
    ]

    @Test func eachExportGivesItsPositionAndItsDate() async throws {
        try await Site.with(over: .inProcess, preset: "litter") { site in
            try await site.edit(ProjectEdit(timeZone: "Europe/Amsterdam"))
            for (file, targets) in Self.files {
                let outcome = try await site.owner.import(file, ImportOptions(sameIDs: "add"))
                let found = outcome.columns.map {
                    $0.target.hasPrefix("field.") && $0.target != "field.kind" ? "-" : $0.target
                }
                #expect(found.joined(separator: " ") == targets && outcome.added == 1, "\(outcome)")
            }
            let reports = try await site.owner.reports()
            #expect(reports.count == Self.files.count)
            #expect(Set(reports.map(\.position)) == [Coordinate(latitude: 52.5, longitude: 5.25)])
            #expect(Set(reports.map(\.createdAt.description)) == ["2025-05-06T08:15:00.000Z"])
        }
    }

    @Test func whatLooksLikeADateOrAPositionIsAskedAbout() async throws {
        try await Site.with(over: .inProcess, preset: "litter") { site in
            let questions = [
                "lat,lon,Kiedy\n1,2,2025-05-06": "columns", "lat,lon,Updated\n1,2,2025-05-06": "columns",
                "lat,lon,Created,Reported on\n1,2,x,y\n": nil,
                "lat,lon,Date logged,Date opened\n1,2,2025-05-06,2025-05-07": "columns",
                "photo,a,b\nx.jpg,52.12345,5.12345": "columns", "from_lat,from_lon,to_lat,to_lon\n1,2,3,4": "columns",
                "Easting,Northing\n430000,433500": "crs", "wkt\nPOINT (430000 433500)": "crs",
            ]
            for (file, option) in questions {
                let outcome = try await site.owner.import(file)
                #expect(outcome.needs == option && outcome.added == 0, "\(file)")
            }
            let kept = try await site.owner.import(
                "lat,lon,Updated\n1,2,2025-05-06", ImportOptions(columns: ["Updated": "field.updated"]))
            #expect((kept.added, kept.undated) == (1, 1))
            try await site.owner.import(
                "Easting,Northing,Date\n651409.9,313177.3,2025-05-06", ImportOptions(crs: "EPSG:27700"))
            #expect(try await site.owner.reports("bbox=1.7159,52.6579,1.7162,52.6581").count == 1)
        }
    }

    @Test func aReportWithNoDateStaysOutOfTrendsAndDateFilters() async throws {
        try await Site.with(over: .inProcess, preset: "litter") { site in
            try await site.owner.import("lat,lon,date\n1,2,2025-05-06\n1,2.00001,\n1,2.00002,")
            let dashboard: Dashboard = try await site.owner.get("\(project)/dashboard").decoded()
            #expect((dashboard.count, dashboard.undatedCount) == (3, 2) && dashboard.periods.map(\.reported) == [1])
            #expect(try await site.server.stranger.reports().map(\.isUndated) == [true, true, nil])
            for filter in ["from=2025-01-01", "to=2999-01-01"] {
                #expect(try await site.owner.reports(filter).count == 1)
            }
            let spots: FeatureCollection<Blackspot> = try await site.owner.get("\(project)/blackspots?minimum=2")
                .decoded()
            #expect(spots.features.map { [$0.properties.count, $0.properties.recentCount] } == [[3, 0]])
        }
    }

    @Test(arguments: [
        "To be cleared", "Being cleaned", "Won't be fixed", "à traiter", "ej åtgärdad", "teilweise erledigt",
        "nicht erledigt", "Closed - private land",
    ])
    func whatIsOutstandingIsNeverProposedAsCleaned(status: String) {
        #expect(StatusWords.meaning(of: status) != .cleaned)
    }

    @Test func statusesAndChoicesAreProposedAndCanBeMapped() async throws {
        let file = """
            Report ID,Category,Created,Fixed,Closed,Status,Latitude,Longitude
            1,Furniture dumped,2025-02-01,2025-02-06 14:00,,fixed - user,51,-2
            2,Tyres,2025-02-02,,2025-02-07,not responsible,51,-3
            3,Litter,2025-02-03,,,action scheduled,51,-4
            4,Not hazardous,2025-02-04,,,not fixed,51,-5
            5,,2025-02-05,,,internal referral,51,-6
            """
        try await Site.with(over: .inProcess, preset: "litter") { site in
            let outcome = try await site.owner.import(file)
            var reports = Array(try await site.owner.reports().reversed())
            #expect(reports.map(\.status) == ["cleaned", "rejected", "scheduled", "open", "open"])
            #expect(
                reports.map { $0.fields["kind"]?.description } == [
                    "furniture", "Tyres", "litter", "Not hazardous", nil,
                ])
            #expect(reports[0].cleanedAt?.description == "2025-02-06T14:00:00.000Z")
            #expect(
                reports[0].fields["status"] == .text("fixed - user")
                    && reports[0].fields["original_kind"] == .text("Furniture dumped"))
            #expect(
                outcome.values.filter { $0.becomes == nil }.map(\.value) == [
                    "internal referral", "Not hazardous", "Tyres",
                ])

            let values = [
                "status": ["Internal referral": "rejected"],
                "field.kind": ["tyres": "hazardous", "Furniture dumped": ""],
            ]
            #expect(try await site.owner.import(file, ImportOptions(values: values)).changed == 3)
            reports = try await site.owner.reports().reversed()
            #expect(
                reports.prefix(2).map { $0.fields["kind"] } == [.text("Furniture dumped"), .text("hazardous")]
                    && reports[4].status == "rejected")
            let refused = try await site.owner.send(
                API.runImport, ImportOptions(values: ["status": ["a": "gone"]]), Argument(.project, "fields"),
                Argument(.reportImport, outcome.id))
            #expect(refused.outcome == "422 invalid_field values")
        }
    }
}
