cluster: {localityWaitMs: 0}
faults:
  - {kind: loseMapOutput, shuffle: totals.shuffles, partition: 0, at: running stages.result}
