cluster:
  hosts:
    - {name: host-a, rack: rack-1, executors: [{id: exec-1, cores: 1}]}
    - {name: host-b, rack: rack-1, executors: [{id: exec-2, cores: 1}]}
    - {name: host-c, rack: rack-2, executors: [{id: exec-3, cores: 1}]}
faults:
  - {kind: loseMapOutput, shuffle: shuffles, partition: 1, at: "done stages.map #1"}
  - {kind: loseMapOutput, shuffle: shuffles, partition: 1, at: "done stages.map #2"}
  - {kind: loseMapOutput, shuffle: shuffles, partition: 1, at: "done stages.map #3"}
  - {kind: loseMapOutput, shuffle: shuffles, partition: 1, at: "done stages.map #4"}
