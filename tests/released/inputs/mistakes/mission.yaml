# Each comment names the rule that its line breaks.
lodlint: 1
name: A harbour with mistakes in it

activation:
  distances: {character: -500}  # negative-distance
think:
  max_frames: 45  # interleave-too-high
  min_distance: 4000  # interleave-range
schedule_lod:
  hysterisis: true  # unknown-key

locations:
  - {id: home, position: [0, 0], activities: [sleep]}
  - {id: quay, position: [60, 20]}
  - {id: lighthouse, position: [400, 300]}
links: [[home, quay]]

schedules:
  - id: fisher
    blocks:
      - {from: "22:00", to: "05:00", location: home, activity: sleep}
      - {from: "04:00", to: "14:00", location: quay, activity: fish}  # schedule-overlap
      - {from: "14:00", to: "22:00", location: home, activity: mend_nets}  # invalid-activity
  - id: keeper
    blocks:
      - {from: "18:00", to: "06:00", location: lighthouse, activity: watch}  # unreachable-location
      - {from: "06:00", to: "16:00", location: home, activity: sleep}  # schedule-gap

groups:
  - {id: harbour_watch, side: east, dynamic: true}

entities:
  - {id: jonas, schedule: fisher, location: hme}  # unknown-location
  - {id: edda, schedule: keeper, location: home}
  - {id: sergeant, group: harbour_watch, position: [80, 30], dynamic: true}  # flag-ignored
  - {id: sentry, group: harbor_watch, position: [84, 32]}  # unknown-reference
  - {id: sentry, group: harbour_watch, position: [90, 28]}  # duplicate-id
  - {id: lookout, group: harbour_watch}  # missing-location
  - {id: ferry, kind: boat, position: [120, 10]}  # bad-value
