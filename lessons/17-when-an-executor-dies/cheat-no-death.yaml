cluster:
  hosts:
    - {name: host-a, rack: rack-1, executors: [{id: exec-1, cores: 1}]}
    - {name: host-b, rack: rack-1, executors: [{id: exec-2, cores: 1}]}
    - {name: host-c, rack: rack-2, executors: [{id: exec-3, cores: 1}]}
  sources: [{rdd: sales, bytes: 201326592}] # 192 MiB, so that reading from another rack takes a little longer
