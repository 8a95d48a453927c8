prompts:
  - 'SAY {{ name | upper }} & <{{ order.id }}>{% for item in order.items %} {{ loop.index }}={{ item }}{% endfor %}'
  - file://two.txt
  - { id: file://notes.md, label: notes }
  - { raw: 'SAY {% if vip %}Dear {% endif %}{{ name }}{# hidden #} {{ order | dump }}', label: inline }
  - file://more/*.j2
  - file://build.mjs
providers: [openai:chat:gpt-4o-mini]
tests:
  - vars: { name: Ana, vip: true, order: { id: 7, items: [tea, jam] } }
    assert: [{ type: contains, value: Ana }]
  - vars: { name: file://name.txt, order: { id: 8, items: [] } }
    assert: [{ type: icontains, value: "o'brien" }]
