extension Painter {
    func building(storeys: Int, isFinished: Bool) {
        let (ground, left, bay, rise) = (590.0, randomNumber(170...300), 88.0, 92.0)
        daySky(to: 520)
        hills(on: 520, height: 70, 0x9DB9A4)
        gradient(from: 520, isFinished ? 0x8DB866 : 0xC9AD82, isFinished ? 0x5E9147 : 0x9A7B52)
        tree(randomNumber(30...110), 560, size: 70)
        box(left - 24, ground, 5 * bay + 62, 26, 0x8E9394)
        for storey in 0..<storeys {
            let top = ground - rise * Double(storey + 1)
            let hasWalls = isFinished || storey < storeys - 1
            if hasWalls { box(left, top, 5 * bay + 14, rise, isFinished ? 0xB9563A : 0xC9C6BC) }
            for x in stride(from: left, through: left + 5 * bay + 1, by: bay) {
                if !hasWalls { box(x, top, 14, rise, 0xA5A8A6) }
                if hasWalls, x < left + 4.5 * bay { box(x + 24, top + 28, 54, 44, isFinished ? 0xBFE0F0 : 0x4B5354) }
            }
            box(left - 8, top, 5 * bay + 30, 12, isFinished ? 0xF1EBDD : 0x8E9394)
        }
        guard !isFinished else { return }
        crane(at: left + 5 * bay + randomNumber(70...130), on: ground + 10)
        for x in stride(from: randomNumber(20...90), to: Self.width, by: 150) {
            shape([(x - 20, 690), (x, 632), (x + 20, 690)], 0xF06A1D)
            box(x - 10, 658, 20, 9, 0xFFFFFF)
        }
    }

    func field(of crop: SamplePicture.Crop) {
        let (horizon, vanishing) = (randomNumber(270...400), randomNumber(200...760))
        let (far, near, rows): (Int, Int, [Int]) =
            switch crop {
            case .grass: (0xA5CB72, 0x4F9440, [0x6FAE4F])
            case .maize: (0x9B7E58, 0x5E4630, [0x4C9A3C, 0x62AE45])
            case .wheat: (0xF0D98C, 0xD9A93F, [0xC8962F])
            case .tulips: (0x7FAE5B, 0x3F7A3A, [0xD8352F, 0xF3C623, 0xE9699B, 0xF5F0E6])
            }
        daySky(to: horizon)
        hills(on: horizon, height: 34, 0x7FA389)
        gradient(from: horizon, far, near)
        for row in 0..<44 {
            let offset = Double(row - 22)
            let (top, bottom) = (vanishing + offset * 40, vanishing + offset * 230)
            shape(
                [(top, horizon), (top + 22, horizon), (bottom + 130, Self.height), (bottom, Self.height)],
                rows[row % rows.count])
        }
        let barn = randomNumber(80...780)
        box(barn, horizon - 44, 110, 46, 0xA63A2B)
        shape([(barn - 10, horizon - 44), (barn + 55, horizon - 84), (barn + 120, horizon - 44)], 0x4A4744)
        for _ in 0..<5 { tree(randomNumber(0...Self.width), horizon + 3, size: randomNumber(22...44)) }
    }

    func verge(with waste: SamplePicture.Waste?) {
        daySky(to: 330)
        gradient(from: 330, 0x86B35E, 0x4F8A3F)
        for _ in 0..<3 { tree(randomNumber(0...Self.width), 345, size: randomNumber(60...100)) }
        let wood = one(of: 0x9A7248, 0x7C8B7E, 0xB9A387)
        box(0, 320, Self.width, 14, wood)
        for x in stride(from: randomNumber(-30...0), to: Self.width, by: 44) { box(x, 285, 32, 115, wood) }
        shape(
            [
                (0, randomNumber(610...660)), (Self.width, randomNumber(610...660)), (Self.width, Self.height),
                (0, Self.height),
            ], 0xA9ABA6
        )
        guard let waste else { return }
        let middle = randomNumber(400...560)
        switch waste {
        case .cans: break
        case .bags:
            for (across, down) in [(-110.0, 470.0), (100, 480), (0, 520)] { bag(middle + across, down) }
        case .sofa:
            let cloth = one(of: 0x8A4B3A, 0x46628A, 0x8A7A3A)
            box(middle - 190, 400, 380, 170, cloth)
            box(middle - 170, 495, 340, 45, 0xFFFFFF, opacity: 0.2)
            for side in [-225.0, 170] { box(middle + side, 465, 55, 115, cloth) }
        case .rubble:
            shape([(middle - 230, 580), (middle - 50, 420), (middle + 60, 450), (middle + 230, 580)], 0x8D8880)
            for _ in 0..<22 {
                box(middle + randomNumber(-150...110), randomNumber(490...565), 46, 22, one(of: 0xB4553A, 0xD3CEC4))
            }
        }
        for _ in 0..<(waste == .cans ? 26 : 7) {
            let (x, y) = (middle + randomNumber(-340...340), randomNumber(450...620))
            line(
                [(x, y), (x + randomNumber(24...46), y + randomNumber(-18...18))],
                one(of: 0xD8352F, 0xF4F4F0, 0x2C6FD0, 0xF3C623),
                width: 20)
        }
    }

    func street() {
        let ground = 570.0
        daySky(to: ground)
        var x = randomNumber(-90...0)
        while x < Self.width {
            let width = randomNumber(170...215)
            house(x, width: width, on: ground)
            x += width
        }
        gradient(from: ground, 0xCFC8BA, 0x9E988C)
        tree(randomNumber(60...900), 650, size: randomNumber(85...115))
        for _ in 0..<5 {
            let (x, feet) = (randomNumber(40...920), randomNumber(640...700))
            box(x - 10, feet - 40, 20, 40, 0x33394A)
            shape(
                [(x - 19, feet - 36), (x - 12, feet - 88), (x + 12, feet - 88), (x + 19, feet - 36)],
                one(of: 0xD8352F, 0x2C6FD0, 0xF3C623))
            disc(x, feet - 101, 13, one(of: 0xF0C9A4, 0x8D5A3B, 0xC68E62))
        }
    }

    func harbour() {
        let (horizon, sun) = (randomNumber(380...470), randomNumber(200...760))
        let (top, glow, deep) = one(
            of: (0x3A3F8F, 0xFFB061, 0x23285C), (0x6D3B7A, 0xFF8A5C, 0x38214A), (0x2F6C9E, 0xFFE2A0, 0x173E5E),
            (0xC4587A, 0xFFD58A, 0x5C2C52))
        gradient(from: 0, top, glow, height: horizon + 1)
        let height = horizon - randomNumber(60...170)
        for (radius, opacity) in [(130.0, 0.12), (90, 0.2), (56, 1)] {
            disc(sun, height, radius, 0xFFF3CF, opacity: opacity)
        }
        hills(on: horizon, height: randomNumber(30...80), deep)
        gradient(from: horizon, glow, deep)
        for y in stride(from: horizon + 10, to: Self.height, by: 20) {
            let width = randomNumber(40...110) + (y - horizon) * 0.3
            box(sun - width / 2 + randomNumber(-20...20), y, width, 5, 0xFFF3CF, opacity: 0.55)
        }
        for size in [0.45, 0.7, 1.2] {
            let (x, y) = (randomNumber(130...830), horizon + size * 150)
            shape(
                [
                    (x - 85 * size, y), (x + 85 * size, y), (x + 55 * size, y + 30 * size),
                    (x - 62 * size, y + 30 * size),
                ], 0x161A2E)
            shape([(x, y - 200 * size), (x + 78 * size, y - 10 * size), (x, y - 10 * size)], 0xF7EBDD)
            shape(
                [(x - 8 * size, y - 165 * size), (x - 8 * size, y - 10 * size), (x - 70 * size, y - 10 * size)],
                0xE3C9B6)
        }
    }

    private func crane(at x: Double, on ground: Double) {
        let (top, hook, yellow) = (130.0, x - randomNumber(180...380), 0xF2B318)
        let lattice = stride(from: 0.0, through: 15, by: 1).map { step in
            (x: x + (Int(step).isMultiple(of: 2) ? 0 : 28), y: ground - step * (ground - top) / 15)
        }
        line(lattice, yellow, width: 4)
        for side in [0.0, 28] { line([(x + side, ground), (x + side, top)], yellow, width: 6) }
        line([(x - 440, top), (x + 14, top - 44), (x + 110, top)], 0x4B5354, width: 2)
        box(x - 450, top - 6, 570, 14, yellow)
        line([(hook, top), (hook, top + 60)], 0x4B5354, width: 3)
        box(hook - 50, top + 60, 100, 14, 0xA63A2B)
    }

    private func bag(_ x: Double, _ y: Double) {
        let plastic = one(of: 0x24282B, 0x33393D, 0x2B4A78)
        shape([(x - 26, y - 104), (x + 28, y - 100), (x, y - 56)], plastic)
        disc(x, y, 72, plastic)
        disc(x - 24, y - 28, 18, 0xFFFFFF, opacity: 0.14)
    }

    private func house(_ x: Double, width: Double, on ground: Double) {
        let (top, wall) = (randomNumber(200...300), one(of: 0xB9563A, 0xE6C98F, 0x5F7F95, 0x8A4438, 0xE9E2D2, 0x6E8B6A))
        shape([(x, ground), (x, top), (x + width / 2, top - 70), (x + width, top), (x + width, ground)], wall)
        for y in stride(from: top + 22, to: ground - 170, by: 78) {
            for across in [0.18, 0.58] {
                box(x + width * across - 4, y - 4, width * 0.24 + 8, 58, 0xFAF7EF)
                box(x + width * across, y, width * 0.24, 50, 0x3D5568)
            }
        }
        box(x + 16, ground - 92, width - 32, 92, 0x2F3F4C)
        let (awning, stripe) = (one(of: 0xD8352F, 0x2F7D54, 0xF0A21D), (width - 16) / 7)
        for index in 0..<7 {
            box(x + 8 + Double(index) * stripe, ground - 118, stripe, 38, index.isMultiple(of: 2) ? awning : 0xFAF7EF)
        }
    }
}
